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
    Details details;
    Signature signature; /* only one that holds */
} Import;

/* Refuses, with the seq of the first bad event, all but a finished game that passes its audit. */
bool import_prepare(const Archive *archive, Import *out, Fault *fault);

/* Takes a log that is known to keep the rules, and the state that it gives. */
void import_encode(const Archive *archive, const Game *game, Import *out);

/* Stores it under a fresh id, and returns true, unless it is here already: a game has its head, and was
 * played here, or has the same names, or was imported by the same player. `importer` is null for the
 * operator. */
bool import_store(Db *db, const Import *import, const char *importer, GameNumber *number);

void import_free(Import *import);

/* For erasure, before each details_erase_some. It drops the signatures that cover the details about to go,
 * and forgets the player's imports that have none. */
void imports_forget(Db *db, const char *player);
