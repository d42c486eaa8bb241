#include "db/sql/backup.h"
#include "db/store/receipts.h"
#include "db/store/storage.h"
#include "service/background/chores.h"
#include "system/clock.h"
#include "system/logging.h"

#include <inttypes.h>
#include <unistd.h>

enum { PAUSE_BETWEEN_BATCHES = 10 };

typedef struct {
    int64_t failures_logged;
    bool rescued, short_of_room;
} Upkeep;

/* This thread's reader still has the lost files open, and nothing more is written to them. */
static void rescue(const Round *round, const char *cause)
{
    const char *path = store_path(round->store);
    g_autoptr(GString) name = g_string_new("");
    g_string_append_printf(name, "%s.rescued-%" PRId64, path, wall_clock() / SECOND);
    Fault fault = {0};
    Copy copy;
    if (copy_begin(&copy, name->str, &fault) && copy_end(&copy, db_backup(round->db, &copy, &fault), &fault))
        logging_say(
            "error", "database_lost",
            "%s Changes are refused. All that was acknowledged is now in %s. Stop the server, move away "
            "what is left of %s and its -wal and -shm, put that copy in its place, and start again.",
            cause, name->str, path);
    else
        logging_say(
            "error", "database_lost",
            "%s Changes are refused, and no copy could be made. %s Before you stop the server, copy the "
            "database and its -wal out of /proc/%d/fd; or else restore a backup.",
            cause, fault_text(&fault).text, (int)getpid());
}

static void watch_over_writes(const Round *round, const StoreStatus *status)
{
    Upkeep *upkeep = round->state;
    if (status->files_lost && !upkeep->rescued)
        rescue(round, fault_text(&status->failure).text);
    upkeep->rescued = status->files_lost;
    if (status->failures > upkeep->failures_logged && !status->files_lost)
        logging_say("error", "write_failed", "%s", fault_text(&status->failure).text);
    upkeep->failures_logged = status->failures;
    if (!status->healthy && store_write(round->store, store_probe, NULL, &(Fault){0}))
        logging_say("info", "write_recovered", "Writing works again.");
}

static void watch_over_room(const Round *round)
{
    Upkeep *upkeep = round->state;
    bool was_short = upkeep->short_of_room;
    upkeep->short_of_room = !storage_require_room(store_path(round->store), &(Fault){0});
    if (upkeep->short_of_room && !was_short)
        logging_say("warn", "disk_nearly_full",
                    "New games and imports are refused until there is more room.");
}

static Millis keep_up(const Round *round)
{
    StoreStatus status = store_status(round->store);
    watch_over_writes(round, &status);
    watch_over_room(round);
    if (!status.healthy)
        return SECOND;
    db_begin_reading(round->db);
    bool expired = receipts_have_expired(round->db, status.uptime);
    bool removed = round_end_reading(round) && expired &&
                   store_write(round->store, receipts_remove_expired, NULL, &(Fault){0});
    return removed ? PAUSE_BETWEEN_BATCHES : SECOND;
}

const Chore UPKEEP_CHORE = {"upkeep", keep_up, .state_size = sizeof(Upkeep)};
