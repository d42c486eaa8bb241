/* The schema's versions. A version is the number of files in db/migrations/ that have been applied. */
#pragma once

#include "db/sql/query.h"

int schema_latest(void);

/* The version, which is 0 for an empty database; NONE if the file is not ours to use. */
int schema_identify(Db *db, const char *path, Fault *fault);

/* Brings the database from `version` to the latest, in one transaction. */
bool schema_migrate(Db *db, int version, Fault *fault);

/* Makes an older database read like the latest, through views that only this connection has. */
bool schema_present_as_latest(Db *db, Fault *fault);
