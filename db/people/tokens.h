/* The tokens that prove who a player is. */
#pragma once

#include "db/sql/db.h"
#include "engine/base/text.h"

enum { TOKEN_SIZE = 64, MAX_TOKENS = 100 };

typedef struct {
    int64_t number; /* in order of issue */
    char id[ID_SIZE];
    Millis created_at;
    char text[TOKEN_SIZE]; /* known only when it is issued */
} Token;

/* The number of the token, or 0 if it is nobody's. */
int64_t tokens_authenticate(Db *db, const char *text, char player[ID_SIZE]);

/* tokens_issue is tokens_add within the limit. */
void tokens_add(Db *db, const char *player, Token *token);
bool tokens_issue(Db *db, const char *player, Token *token, Fault *fault);
bool tokens_revoke(Db *db, const char *player, const char *id, Fault *fault);

/* The player's next token after the one numbered `after`, if any. */
bool tokens_next(Db *db, const char *player, int64_t after, Token *token);
