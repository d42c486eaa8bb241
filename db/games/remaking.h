/* Making what is derived from a game's log again: after an upgrade, or when a snapshot is damaged. */
#pragma once

#include "db/games/games.h"
#include "db/store/transaction.h"

/* Fills `out` with at most `most` games that an earlier version derived, newest first. Returns how many. */
int remaking_due(Db *db, GameNumber *out, int most);
int64_t remaking_count(Db *db);

typedef struct {
    GameNumber number;
    bool even_if_current;
    Game replayed; /* by the caller, to spare the writer; else all zero */
} Remake;

/* Carries out a Remake. A game that cannot be replayed is refused as damaged. */
WriteFunction remaking_write;
