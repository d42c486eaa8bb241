#include "system/clock.h"
#include "db/actions/deadline_updates.h"
#include "db/webhooks/outbox.h"
#include "service/background/commands.h"
#include "service/background/jobs.h"

enum { TICK_MILLIS = 100, REMINDERS_AT_ONCE = 64 };

static void choose_timeout(const Game *game, Command *command, void *context)
{
    (void)game, (void)context;
    *command = command_new(COMMAND_TIME_OUT, "");
}

static bool queue_reminders(Db *db, void *context, Fault *fault)
{
    (void)context, (void)fault;
    ListPlace due[REMINDERS_AT_ONCE];
    for (int i = 0, count = lists_reminders_due(db, wall_clock(), due, REMINDERS_AT_ONCE); i < count; i++)
        outbox_remind(db, due[i].game);
    return true;
}

/* Start from {0}. */
typedef struct {
    DeadlineScan sweep;
    Millis sweep_began; /* on the steady clock */
} Timekeeping;

/* A write that read the clock before a step may be committed after it, so a sweep settles only the steps that
 * were a second old when it began. True if there is more to do. */
static bool sweep_on(const JobContext *context, Uptime uptime, Millis now)
{
    Timekeeping *keeping = context->state;
    Millis steady = steady_clock();
    bool unsettled = uptime.since_clock_step < steady - keeping->sweep_began + SECOND;
    if (keeping->sweep.ended && !unsettled)
        return false;
    if (keeping->sweep.ended || !keeping->sweep_began)
        *keeping = (Timekeeping){.sweep_began = steady};
    DeadlineScan sweep = keeping->sweep;
    db_begin_read(context->db);
    deadline_scan_next(context->db, &sweep, uptime, now);
    job_end_read(context);
    if (sweep.suspect_count && !store_write(context->store, deadline_scan_correct, &sweep, &(Fault){0}))
        return false;
    keeping->sweep = sweep;
    return !sweep.ended;
}

static Millis tick(const JobContext *context)
{
    Millis now = wall_clock();
    Uptime uptime =
        store_status(context->store).uptime; /* after `now`, so that it knows of any step before */
    ListPlace due[BATCH_GAMES];
    bool more = sweep_on(context, uptime, now);
    db_begin_read(context->db);
    bool absences = deadline_updates_are_due(context->db);
    bool reminders = lists_reminders_due(context->db, now, due, 1);
    int overdue = lists_overdue(context->db, now, uptime, due, BATCH_GAMES);
    more |= commands_run_batch(context, due, overdue, choose_timeout) == BATCH_GAMES;
    Fault fault = {0};
    if (absences)
        more |= store_write(context->store, deadline_updates_for_absence, NULL, &fault);
    if (reminders)
        more |= store_write(context->store, queue_reminders, NULL, &fault);
    return more ? 0 : TICK_MILLIS;
}

const Job CLOCK_JOB = {"clock", tick, .state_size = sizeof(Timekeeping)};
