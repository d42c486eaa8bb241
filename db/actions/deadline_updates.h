/* Keeps the `deadline` column of `games` correct: the clock, the inbox and reminders rely on it. Each call is
 * a small write, however many games there are. */
#pragma once

#include "db/games/games.h"
#include "db/store/batch.h"
#include "db/store/uptime.h"

enum { DEADLINES_AT_ONCE = 32 };

/* Whether some player's games have yet to follow a change in their time away. */
bool deadline_updates_are_due(Db *db);

/* Updates a batch of those games. The context is a player's id, or null for any player. */
WriteFunction deadline_updates_for_absence;

/* A cursor over the games that wait for a person, to find deadlines made by a wrong wall clock. It is run at
 * startup and after a clock step. Start from {0}. */
typedef struct {
    char player[ID_SIZE];
    Millis deadline;
    GameNumber game;
    bool ended;
    int candidate_count; /* in the last batch */
    GameNumber candidates[DEADLINES_AT_ONCE];
} DeadlineScan;

/* Reads the next batch, and lists the games whose deadline may be wrong as candidates. */
void deadline_scan_next(Db *db, DeadlineScan *scan, Uptime uptime, Millis now);

/* Corrects the deadlines of the candidates. The context is a DeadlineScan. */
WriteFunction deadline_scan_correct;
