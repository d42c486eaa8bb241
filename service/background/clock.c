#include "system/clock.h"
#include "db/actions/retiming.h"
#include "db/webhooks/outbox.h"
#include "service/background/batch.h"
#include "service/background/chores.h"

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
    Sweep sweep;
    Millis sweep_began; /* on the steady clock */
} Timekeeping;

/* A write that read the clock before a step may be committed after it, so a sweep settles only the steps that
 * were a second old when it began. True if there is more to do. */
static bool sweep_on(const Round *round, Uptime uptime, Millis now)
{
    Timekeeping *keeping = round->state;
    Millis steady = steady_clock();
    bool unsettled = uptime.since_clock_step < steady - keeping->sweep_began + SECOND;
    if (keeping->sweep.ended && !unsettled)
        return false;
    if (keeping->sweep.ended || !keeping->sweep_began)
        *keeping = (Timekeeping){.sweep_began = steady};
    Sweep sweep = keeping->sweep;
    db_begin_reading(round->db);
    retiming_sweep(round->db, &sweep, uptime, now);
    round_end_reading(round);
    if (sweep.suspect_count && !store_write(round->store, retiming_mend_suspects, &sweep, &(Fault){0}))
        return false;
    keeping->sweep = sweep;
    return !sweep.ended;
}

static Millis tick(const Round *round)
{
    Millis now = wall_clock();
    Uptime uptime = store_status(round->store).uptime; /* after `now`, so that it knows of any step before */
    ListPlace due[BATCH_GAMES];
    bool more = sweep_on(round, uptime, now);
    db_begin_reading(round->db);
    bool absences = retiming_is_due(round->db);
    bool reminders = lists_reminders_due(round->db, now, due, 1);
    int overdue = lists_overdue(round->db, now, uptime, due, BATCH_GAMES);
    more |= batch_run(round, due, overdue, choose_timeout) == BATCH_GAMES;
    Fault fault = {0};
    if (absences)
        more |= store_write(round->store, retiming_follow_absence, NULL, &fault);
    if (reminders)
        more |= store_write(round->store, queue_reminders, NULL, &fault);
    return more ? 0 : TICK_MILLIS;
}

const Chore CLOCK_CHORE = {"clock", tick, .state_size = sizeof(Timekeeping)};
