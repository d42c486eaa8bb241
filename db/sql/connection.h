/* The one connection that writes. Only the store opens it. */
#pragma once

#include "db/sql/files.h"
#include "db/sql/query.h"

/* Creates or migrates the database, and holds locks that keep every other writer out. A file that is
 * refused is left untouched. */
Db *db_open_writer(const char *path, Fault *fault);

/* How many rows this connection has ever changed. */
int64_t db_rows_changed(Db *db);

/* Moves what it can from the write-ahead log to the database without waiting, and returns how many of the
 * log's pages have been moved so far. `whole` says whether that is all of them. */
int db_checkpoint(Db *db, bool *whole);

/* Moves all of it and cuts the log to nothing, waiting up to `patience` for readers. */
bool db_empty_wal(Db *db, Millis patience);
