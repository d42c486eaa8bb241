/* What is kept beside the log for speed: each game's snapshot, its columns for lists, and its members. */
#pragma once

#include "db/games/games.h"

/* Writes what differs from `before`, or everything if that is null. */
void derived_write(Db *db, const StoredGame *stored, const Game *before);

/* Whether all that is stored beside the log agrees with `replayed`, the state that the log gives. */
bool derived_check(Db *db, GameNumber number, const Game *replayed, Fault *fault);
