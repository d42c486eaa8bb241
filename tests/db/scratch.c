#include "tests/db/scratch.h"

#include "db/sql/query.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int scratch_set_up(void **state)
{
    Scratch *scratch = *state = g_malloc0(sizeof *scratch);
    const char *parent = getenv("TMPDIR");
    snprintf(scratch->folder, PATH_MAX, "%s/tablas-test-XXXXXX", parent ? parent : "/tmp");
    if (sodium_init() < 0 || !mkdtemp(scratch->folder))
        return -1;
    snprintf(scratch->path, PATH_MAX, "%s/tablas.db", scratch->folder);
    return 0;
}

int scratch_tear_down(void **state)
{
    static const char *const suffixes[] = {"", "-wal", "-shm", ".lock"};
    Scratch *scratch = *state;
    scratch_close(scratch);
    for (int i = 0; i < COUNT_OF(suffixes); i++)
        unlink(scratch_file(scratch, suffixes[i]));
    int outcome = rmdir(scratch->folder);
    free(scratch);
    return outcome;
}

bool scratch_open(Scratch *scratch)
{
    Fault fault = {0};
    scratch->store = store_open(scratch->path, 0, &fault);
    scratch->reader = scratch->store ? db_open_reader(scratch->path, &fault) : NULL;
    return scratch->reader;
}

void scratch_close(Scratch *scratch)
{
    db_close(scratch->reader);
    store_close(scratch->store);
    scratch->reader = NULL;
    scratch->store = NULL;
}

const char *scratch_file(const Scratch *scratch, const char *suffix)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", scratch->path, suffix);
    return path;
}

bool run_script(Db *db, void *sql, G_GNUC_UNUSED Fault *fault)
{
    sql_script(db, sql);
    return true;
}
