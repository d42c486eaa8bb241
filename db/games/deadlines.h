/* How long a game waits for the player whose turn it is. The log gives the usual limits. Two things can move
 * them: the player's time away, and a restart of the wait after the wall clock has been wrong. */
#pragma once

#include "db/games/games.h"
#include "db/store/uptime.h"

/* When the wait began by the log: with a clock, as the turn came to the seat; else at the latest event. */
Millis deadlines_logged_turn_start(const Game *game);
Millis deadlines_turn_start(const StoredGame *stored);

/* NEVER without a clock. */
Millis deadlines_turn_end(const StoredGame *stored);

/* When another person may put the seat out, or NEVER if nobody may. */
Millis deadlines_claimable_at(const StoredGame *stored, int absent_seconds);

/* Whichever of those two the game has. */
Millis deadlines_wait_end(const StoredGame *stored, int absent_seconds);

/* When a quarter of the wait for a person is left, or NEVER. */
Millis deadlines_reminder(const StoredGame *stored, int absent_seconds);

/* Like deadlines_claimable_at, but later during the grace period after an outage or a clock step. */
Millis deadlines_claimable_after_grace(const StoredGame *stored, int absent_seconds, Uptime uptime,
                                       Millis now);

/* Sets `restarted_at` so that the wait does not begin in the future, and so that a clock step has not
 * used up a turn. */
void deadlines_correct(StoredGame *stored, Uptime uptime, Millis now);

/* When the seat's player will be back, or NEVER if they are not away. */
Millis deadlines_away_until(const StoredGame *stored, Seat seat, Millis now);
