/* A stored game as an archive. */
#pragma once

#include "db/sql/db.h"
#include "engine/formats/archive/archive.h"

/* The whole log as it is stored, with its labels. A game that was played here is signed; an imported one has
 * the signature that it came with, even one that fails.
 *
 * Damage to the log, an end that has been lost included, is left in `out->unreadable`. Damage that costs only
 * labels or the signature is left on the connection, for the end of the reading to report. */
void log_read_archive(Db *db, GameNumber game, Archive *out);

/* The same, for those who need the log whole. */
bool log_export(Db *db, GameNumber game, Archive *out, Fault *fault);

/* Whether the log has events that the archive, which was read from it earlier, lacks. */
bool log_has_grown(Db *db, GameNumber game, const Archive *archive);
