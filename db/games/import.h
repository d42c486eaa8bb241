/* Storing a game from elsewhere. All that can be is done beforehand, off the writer's thread. */
#pragma once

#include "db/games/games.h"
#include "db/games/log.h"
#include "engine/archive/archive.h"

/* Start from {0}. */
typedef struct {
    Game game;
    LogRows rows;
    Buffer labels;
} Import;

/* Refuses, with the seq of the first bad event, all but a finished game that passes its audit. */
bool import_prepare(const Archive *archive, Import *out, Fault *fault);

/* Stores it under a fresh id, unless a game with its head is here already. Returns whether it did. */
bool import_store(Db *db, const Import *import, GameNumber *number);

void import_free(Import *import);
