/* Damaged games. They take no changes, and the clock and the bots pass them by, until the next start. */
#pragma once

#include "db/sql/db.h"

/* For a query of `games`. */
#define NOT_SET_ASIDE " number NOT IN set_aside"

/* Logs the `damage` that a write has met, unless it is null, and sets aside `game`, unless that is 0. */
void set_aside_add(Db *db, GameNumber game, const Fault *damage);

/* The file may have been mended since the last run. Failing to write this is no reason not to start. */
void set_aside_clear(Db *db);

int64_t set_aside_count(Db *db);
