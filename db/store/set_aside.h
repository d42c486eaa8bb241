/* Quarantine for damaged games. A game that is set aside refuses changes, and background jobs skip it, until
 * the server restarts. */
#pragma once

#include "db/sql/db.h"

/* For a query of `games`. */
#define NOT_SET_ASIDE " number NOT IN set_aside"

/* Logs the `damage` that a write has met, unless it is null, and sets aside `game`, unless that is 0. */
void set_aside_add(Db *db, GameNumber game, const Fault *damage);

/* Called at startup, since the file may have been repaired. A failure is ignored. */
void set_aside_clear(Db *db);

int64_t set_aside_count(Db *db);
