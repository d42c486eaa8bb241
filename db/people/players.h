/* Players: an id and a name. */
#pragma once

#include "db/people/tokens.h"

typedef struct {
    char id[ID_SIZE];
    char name[NAME_SIZE];
} Player;

/* Gives `player`, whose name is set, an id and a first token, whose label is set. */
bool players_create(Db *db, Player *player, Token *token, Fault *fault);

/* False, with an empty name, for an unknown or erased player. */
bool players_find_name(Db *db, const char *id, char name[NAME_SIZE]);

/* Refuses a player who has been erased since their request was authenticated. */
bool players_require(Db *db, const char *id, Fault *fault);

bool players_rename(Db *db, const Player *player, Fault *fault);

/* Refuses with not_found an id that names nobody, or somebody erased. */
bool players_find(Db *db, const char *id, Player *out, Fault *fault);

/* A suspended player may only look at their account, or erase it. Suspending ends their streams. */
void players_suspend(Db *db, const char *id, bool suspended);
bool players_is_suspended(Db *db, const char *id);
bool players_refuse_suspended(Fault *fault);
