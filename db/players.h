/* Players, and the tokens that prove who they are. */
#pragma once

#include "db/db.h"
#include "engine/base/text.h"

enum { TOKEN_SIZE = 64, MAX_TOKENS = 100 };

typedef struct {
    char id[ID_SIZE];
    char name[NAME_SIZE];
} Player;

typedef struct {
    int64_t number; /* in order of issue */
    char id[ID_SIZE];
    Millis created_at;
    char text[TOKEN_SIZE]; /* known only when it is issued */
} Token;

/* Gives `player`, whose name is set, an id and a first token. */
void players_create(Db *db, Player *player, Token *token);

/* False, with an empty name, for an unknown or erased player. */
bool players_find_name(Db *db, const char *id, char name[NAME_SIZE]);

/* Refuses a player who has been erased since their request was authenticated. */
bool players_require(Db *db, const char *id, Fault *fault);

bool players_rename(Db *db, const Player *player, Fault *fault);

/* Withdraws the player from every unfinished game, then removes name, chat and tokens. */
void players_erase(Db *db, const char *id);

/* The number of the token, or 0 if it is nobody's. */
int64_t tokens_authenticate(Db *db, const char *text, char player[ID_SIZE]);

bool tokens_issue(Db *db, const char *player, Token *token, Fault *fault);
bool tokens_revoke(Db *db, const char *player, const char *id, Fault *fault);

/* The player's next token after the one numbered `after`, if any. */
bool tokens_next(Db *db, const char *player, int64_t after, Token *token);
