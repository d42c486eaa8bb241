/* A stored game: its state, and what is kept about it beside the log. */
#pragma once

#include "db/db.h"
#include "engine/game/game.h"

typedef struct {
    GameNumber number;
    char id[ID_SIZE];
    bool public, imported;
    char invite[ID_SIZE];
    Digest secret; /* never to be shown: `game.secret` is, once the game ends */
    Game game;
    char names[MAX_SEATS][NAME_SIZE]; /* filled by games_load_names; "" for none */
} StoredGame;

/* Adds the row of a game that has no events yet, and sets its number. `labels` marks an import. */
void games_insert(Db *db, StoredGame *stored, const char *labels);

bool games_find(Db *db, const char *id, GameNumber *number, Fault *fault);
void games_id(Db *db, GameNumber number, char id[ID_SIZE]);
bool games_load(Db *db, GameNumber number, StoredGame *out, Fault *fault);
bool games_load_by_id(Db *db, const char *id, StoredGame *out, Fault *fault);
void games_load_names(Db *db, StoredGame *stored);

/* Takes the game back to just after event `seq`, which the log must have reached. */
bool games_rewind(Db *db, StoredGame *stored, int seq, Fault *fault);

/* Walks every game in order, from 0 until it returns 0. `id` is "" for events that have no game. */
GameNumber games_next(Db *db, GameNumber after, char id[ID_SIZE]);
int64_t games_count(Db *db);
