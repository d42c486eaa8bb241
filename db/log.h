/* The append-only event log. */
#pragma once

#include "db/db.h"
#include "engine/archive/archive.h"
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

/* The whole log as it is stored, damaged or not, with the players' names. */
void log_read_archive(Db *db, GameNumber game, Archive *out);

/* The same, for those who need it whole. */
bool log_export(Db *db, GameNumber game, Archive *out, Fault *fault);
