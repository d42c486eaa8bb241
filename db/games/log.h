/* The append-only event log. */
#pragma once

#include "db/sql/db.h"
#include "engine/game/game.h"

/* Events as they are stored. */
typedef struct {
    int count;
    struct LogRow *rows;
    Buffer fields; /* each row's JSON, ending in a NUL */
} LogRows;

void log_encode(const EventList *events, LogRows *out);
void log_append(Db *db, GameNumber game, const LogRows *rows);
void log_rows_free(LogRows *rows);

/* Adds up to `limit` events after seq `after` to `out`. Stops, and refuses, at one that is damaged. */
bool log_read(Db *db, GameNumber game, int after, int limit, EventList *out, Fault *fault);

/* The game as it stood just after event `seq`, or after the last one if that is earlier. */
bool log_replay(Db *db, GameNumber game, int seq, Game *out, Fault *fault);

/* log_read in two halves, for those who report damage in their own way: `fault` has only its cause until
 * log_damaged_at, which returns false, says where it is. */
bool log_read_as_stored(Db *db, GameNumber game, int after, int limit, EventList *out, Fault *fault);
bool log_damaged_at(Fault *fault, int seq);
