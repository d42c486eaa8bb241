/* Notifies players' streams of each change to a game, and queues its webhooks and notices, in the transaction
 * that makes it. */
#pragma once

#include "db/games/games.h"

/* For new events in the log. `before` is null for a new game, whose `events` may be too, and `by` is "" if
 * the server acted. */
void announce_events(Db *db, const StoredGame *stored, const Game *before, const GArray *events,
                     const char *by);

/* For a change outside the log. It also invalidates cached copies of the game, and wakes its waiters. */
void announce_game(Db *db, const StoredGame *stored);

/* For a new line of its chat. Those who have blocked the writer hear nothing. */
void announce_message(Db *db, const StoredGame *stored, const char *writer, int seq);
