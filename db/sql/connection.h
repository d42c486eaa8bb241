/* The one connection that writes. Only the store opens it. */
#pragma once

#include "db/sql/query.h"

/* Creates or migrates the database, and holds a lock that keeps every other writer out. A file that is
 * refused is left untouched. */
Db *db_open_writer(const char *path, Fault *fault);

/* How many rows this connection has ever changed. */
int64_t db_rows_changed(Db *db);

/* Moves what it can from the write-ahead log to the database, so that the log's space is used again. */
void db_checkpoint(Db *db);
