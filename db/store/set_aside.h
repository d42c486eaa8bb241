/* Quarantine for damaged games. A game that is set aside refuses changes, and background jobs skip it, until
 * the server restarts. */
#pragma once

#include "db/sql/db.h"

/* For a query of `games`. */
#define NOT_SET_ASIDE " number NOT IN set_aside"

/* Sets aside `game` (0 for none), and logs `damage` (null for no log). */
void set_aside_add(Db *db, GameNumber game, const Fault *damage);

/* Called at startup, since the file may have been repaired. A failure is ignored. */
void set_aside_clear(Db *db);

int64_t set_aside_count(Db *db);
