/* Rebuilds a game's derived data from its log: after an upgrade, or when a snapshot is damaged. */
#pragma once

#include "db/games/games.h"
#include "db/store/batch.h"

/* Fills `out` with at most `max` games that an earlier version derived, newest first. Returns how many. */
int rebuild_due(Db *db, GameNumber *out, int max);
int64_t rebuild_count(Db *db);

typedef struct {
    GameNumber number;
    bool even_if_current;
    Game replayed; /* by the caller, to spare the writer; else all zero */
} Rebuild;

/* Carries out a Rebuild. A game that cannot be replayed is refused as damaged. */
WriteFunction rebuild_write;
