/* Going through the archives and score sheets in files named on the command line, one at a time. */
#pragma once

#include "engine/formats/archive/archive.h"
#include "service/cli/cli.h"

/* `source` names the file, and the archive's place if it holds several. Either `archive` is given, or
 * `unreadable` says why it is not. Returns whether it succeeded. From a file's second archive on, a terminal
 * shows progress, so call progress_wipe before printing. */
typedef bool ArchiveVisitor(const char *source, const Archive *archive, const Fault *unreadable,
                            void *context);

/* Visits them all, even after a failure. "-" is standard input. True if every visit succeeded. */
bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context);

/* Copies the id in its first event. It is "" if there is none, as in a score sheet. */
void archive_game_id(const Archive *archive, char id[ID_SIZE]);

/* Such as "event 12: Expected ..." or "line 3: ...". */
FaultText describe_problem(const Fault *problem);

/* Says how to get from a damaged database to a working one. */
void advise_salvage(const char *database);
