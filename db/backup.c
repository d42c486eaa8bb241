#include "db/sql/query.h"

#include "engine/base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool sync_path(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool synced = fsync(file) == 0;
    close(file);
    return synced;
}

static bool refuse(Fault *fault, const char *destination)
{
    if (errno == EEXIST)
        return fail(fault, FAULT_UNAVAILABLE, "%s already exists, and a backup never overwrites.",
                    destination);
    return fail(fault, FAULT_UNAVAILABLE, "Cannot write %s: %s.", destination, strerror(errno));
}

/* Some network file systems lack the first way, and FAT lacks the second. */
static bool move_unless_taken(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(from, to) == 0);
}

/* SQLite's stepped backup never finishes while others write; VACUUM INTO copies one moment. The copy
 * gets its name only once it is whole and synced. */
bool db_backup(Db *db, const char *destination, Fault *fault)
{
    errno = EEXIST;
    if (access(destination, F_OK) == 0)
        return refuse(fault, destination);
    Buffer partial = {0};
    buffer_printf(&partial, "%s%s.partial-XXXXXX", destination[0] == '/' ? "" : "./", destination);
    int file = mkstemp(partial.bytes);
    bool done = file >= 0 || refuse(fault, destination);
    if (done) {
        close(file);
        sql_run(db, "VACUUM INTO ?1", VALUES(TEXT(partial.bytes)));
        done = sql_settle(db, fault) &&
               ((sync_path(partial.bytes) && move_unless_taken(partial.bytes, destination)) ||
                refuse(fault, destination));
        unlink(partial.bytes);
        done = done && (sync_path(dirname(partial.bytes)) || refuse(fault, destination));
    }
    buffer_free(&partial);
    return done;
}
