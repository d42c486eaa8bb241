/* A connection to the database, for one thread at a time.
 *
 * SQLite's errors stick to the connection: after one, every query finds nothing and changes nothing,
 * and the end of the transaction reports it. So the code in between has no error paths for them. */
#pragma once

#include "base/fault.h"

typedef struct Db Db;

/* Games are numbered in order of arrival; only their ids are shown. */
typedef int64_t GameNumber;

/* Null, with a message that names the cause, if `path` is not a database of this or an earlier version.
 * An earlier one is left as it is, and reads as if its missing tables were empty and its missing columns
 * had their defaults. */
Db *db_open_reader(const char *path, Fault *fault);
void db_close(Db *db);

/* The reads between these see one moment. Ending overwrites `fault` if any of them failed: with
 * FAULT_DAMAGED for a damaged page, and else with FAULT_UNAVAILABLE. Keep them close together, since the
 * write-ahead log cannot be emptied in between. */
void db_begin_read(Db *db);
bool db_end_read(Db *db, Fault *fault);

/* SQLite's own check of every page and index. */
bool db_check_integrity(Db *db, Fault *fault);
