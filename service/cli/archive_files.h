/* Going through the archives in files named on the command line. */
#pragma once

#include "engine/archive/archive.h"
#include "service/cli/cli.h"

/* `source` names the file, and the archive's place if it holds several. Either `archive` is given, or
 * `unreadable` says why it is not. Returns whether all is well. */
typedef bool ArchiveVisitor(const char *source, const Archive *archive, const Fault *unreadable,
                            void *context);

/* Visits them all, whatever befalls one. "-" is standard input. True if every visit was. */
bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context);

/* The id in its first event, or null. */
const char *archive_game_id(const Archive *archive);

/* Such as "event 12: Expected ...". */
const char *describe_problem(const Fault *problem, char out[2 * DETAIL_SIZE]);
