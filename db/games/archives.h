/* A stored game as an archive. */
#pragma once

#include "db/sql/db.h"
#include "engine/archive/archive.h"

/* The whole log as it is stored, damaged or not, with the players' names. */
void log_read_archive(Db *db, GameNumber game, Archive *out);

/* The same, for those who need it whole. */
bool log_export(Db *db, GameNumber game, Archive *out, Fault *fault);
