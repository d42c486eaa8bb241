#include "service/commands/commands.h"

#include "db/derived.h"
#include "db/store.h"
#include "service/cli.h"
#include "service/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { GAMES_A_COMMIT = 200 };

typedef struct {
    GameNumber last;
    int64_t rebuilt, damaged;
    Progress progress;
} Rebuilding;

static bool rebuild_some(Db *db, void *context, Fault *fault)
{
    (void)fault;
    Rebuilding *job = context;
    if (!job->last)
        job->progress = progress_begin("games", games_count(db));
    char id[ID_SIZE];
    for (int i = 0; i < GAMES_A_COMMIT && (job->last = games_next(db, job->last, id)); i++) {
        Fault damage = {0};
        if (*id ? derived_rebuild(db, job->last, &damage)
                : fail(&damage, FAULT_DAMAGED, "Its row in `games` is gone.")) {
            progress_show(&job->progress, ++job->rebuilt);
            continue;
        }
        job->damaged++;
        progress_clear(&job->progress);
        cli_fail("Game %s (number %" PRId64 "): %s", id, job->last, damage.detail);
    }
    return true;
}

int rebuild_command(int argc, char **argv)
{
    static const Usage usage = {
        "--db FILE",
        "Makes every snapshot and list again from the event log. Players, tokens, chat, invites and\n"
        "secrets are kept. Stop the server first.",
    };
    const char *database = NULL;
    const Flag flags[] = {{"db", "FILE", "the database", flag_text, &database, .required = true}, {0}};
    cli_parse(argc, argv, &usage, flags);
    if (access(database, F_OK) != 0)
        return cli_fail("Cannot open %s: %s.", database, strerror(errno));
    Fault fault = {0};
    Store *store = store_open(database, 0, &fault);
    if (!store)
        return cli_fail("%s", fault.detail);
    Rebuilding job = {0};
    while (store_write(store, rebuild_some, &job, &fault) && job.last)
        continue;
    store_close(store);
    progress_clear(&job.progress);
    if (fault.code)
        return cli_fail("%s", fault.detail);
    cli_say("Rebuilt %" PRId64 " games.", job.rebuilt);
    return job.damaged ? cli_fail("%" PRId64 " could not be. Restore a backup.", job.damaged) : EXIT_SUCCESS;
}
