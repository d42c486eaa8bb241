/* Keeps the deadlines in games' rows true, which the clock, the inbox and the reminders go by. Each call is a
 * small write, however many games there are. */
#pragma once

#include "db/games/games.h"
#include "db/store/batch.h"
#include "db/store/uptime.h"

enum { DEADLINES_AT_ONCE = 32 };

/* Whether some player's games have yet to follow a change in their time away. */
bool deadline_updates_are_due(Db *db);

/* Goes on with that for the player whose id is the context, or, if it is null, for any. */
WriteFunction deadline_updates_for_absence;

/* A walk through the games that wait for a person, for the times when the wall clock may have been wrong: at
 * the start, and after a step. Begin from {0}. */
typedef struct {
    char player[ID_SIZE];
    Millis deadline;
    GameNumber game;
    bool ended;
    int suspect_count; /* from its last stretch */
    GameNumber suspects[DEADLINES_AT_ONCE];
} DeadlineScan;

/* Reads one more stretch. */
void deadline_scan_next(Db *db, DeadlineScan *sweep, Uptime uptime, Millis now);

/* Mends the waits of the suspects of the DeadlineScan that is the context. */
WriteFunction deadline_scan_correct;
