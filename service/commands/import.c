#include "service/commands/commands.h"

#include "db/games/import.h"
#include "db/store/store.h"
#include "engine/base/memory.h"
#include "service/cli/archive_files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

typedef struct Pending {
    STAILQ_ENTRY(Pending) in_list;
    char *source;
    Import import;
    bool added;
    char id[ID_SIZE];
} Pending;

STAILQ_HEAD(PendingList, Pending);

static bool prepare(const char *source, const Archive *archive, const Fault *unreadable, void *context)
{
    Pending *pending = allocate_zeroed(sizeof *pending);
    pending->source = allocated(strdup(source));
    STAILQ_INSERT_TAIL((struct PendingList *)context, pending, in_list);
    Fault fault = {0};
    if (archive && import_prepare(archive, &pending->import, &fault))
        return true;
    char problem[2 * DETAIL_SIZE];
    cli_fail("%s: %s", source, describe_problem(archive ? &fault : unreadable, problem));
    return false;
}

static bool write_pending(Db *db, void *context, Fault *fault)
{
    Pending *pending = context;
    GameNumber number;
    (void)fault;
    pending->added = import_store(db, &pending->import, &number);
    games_id(db, number, pending->id);
    return true;
}

static int store_all(const char *database, struct PendingList *list)
{
    Fault fault = {0};
    Store *store = store_open(database, NULL, &fault);
    if (!store)
        return cli_fail("%s If a server has it, use POST /v1/games/import.", fault.detail);
    for (Pending *next = STAILQ_FIRST(list); next && store_write(store, write_pending, next, &fault);
         next = STAILQ_NEXT(next, in_list))
        cli_say("%s: %s as game %s", next->source, next->added ? "imported" : "already here", next->id);
    store_close(store);
    return fault.code ? cli_fail("%s Run this again to import the rest.", fault.detail) : EXIT_SUCCESS;
}

int import_command(int argc, char **argv)
{
    static const Usage usage = {
        "--db FILE ARCHIVE...",
        "Audits finished games (- is standard input) and, only if all pass, adds them to the database as\n"
        "read-only, unlisted games. While a server holds the database, use POST /v1/games/import.",
        1,
        INT_MAX,
    };
    const char *database = NULL;
    const Flag flags[] = {
        {"db", "FILE", "the database, created if need be", flag_text, &database, .required = true}, {0}};
    Operands files = cli_parse(argc, argv, &usage, flags);
    struct PendingList list = STAILQ_HEAD_INITIALIZER(list);
    int status = archive_files_visit(files, prepare, &list) ? store_all(database, &list)
                                                            : cli_fail("Nothing was stored.");
    for (Pending *pending; (pending = STAILQ_FIRST(&list));) {
        STAILQ_REMOVE_HEAD(&list, in_list);
        import_free(&pending->import);
        free(pending->source);
        free(pending);
    }
    return status;
}
