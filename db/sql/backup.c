#include "db/sql/backup.h"

#include "db/sql/query.h"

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
        return fail(fault, FAULT_UNAVAILABLE, MESSAGE("backup_exists", ARG_TEXT("path", destination)));
    return fail(fault, FAULT_UNAVAILABLE,
                MESSAGE("cannot_write", ARG_TEXT("path", destination), ARG_TEXT("error", strerror(errno))));
}

/* Some network file systems lack the first way, and FAT lacks the second. */
static bool move_unless_taken(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno != EEXIST && link(from, to) == 0);
}

bool copy_begin(Copy *copy, const char *destination, Fault *fault)
{
    *copy = (Copy){destination};
    errno = EEXIST;
    if (access(destination, F_OK) == 0)
        return refuse(fault, destination);
    copy->partial = g_strdup_printf("%s%s.partial-XXXXXX", destination[0] == '/' ? "" : "./", destination);
    int file = mkstemp(copy->partial);
    if (file >= 0)
        return close(file) == 0;
    refuse(fault, destination);
    g_free(copy->partial);
    return false;
}

bool copy_end(Copy *copy, bool whole, Fault *fault)
{
    g_autofree char *partial = copy->partial;
    bool done = whole && ((sync_path(partial) && move_unless_taken(partial, copy->destination)) ||
                          refuse(fault, copy->destination));
    unlink(partial);
    return done && (sync_path(dirname(partial)) || refuse(fault, copy->destination));
}

/* SQLite's incremental backup API never finishes while others write; VACUUM INTO copies one moment. */
bool db_backup(Db *db, const Copy *copy, Fault *fault)
{
    /* This drops the views of an older schema, which VACUUM would take for the tables. */
    sql_script(db, "PRAGMA temp_store = DEFAULT");
    sql_run(db, "VACUUM INTO ?1", VALUES(TEXT(copy->partial)));
    return sql_take_error(db, fault);
}
