#include "system/clock.h"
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

static Millis tick(const Round *round)
{
    Millis now = wall_clock();
    Uptime uptime = store_status(round->store).uptime; /* after `now`, so that it knows of any step before */
    ListPlace due[BATCH_GAMES];
    db_begin_reading(round->db);
    bool reminders = lists_reminders_due(round->db, now, due, 1);
    int overdue = lists_overdue(round->db, now, uptime, due, BATCH_GAMES);
    bool more = batch_run(round, due, overdue, choose_timeout) == BATCH_GAMES;
    Fault fault = {0};
    if (reminders)
        more |= store_write(round->store, queue_reminders, NULL, &fault);
    return more ? 0 : TICK_MILLIS;
}

const Chore CLOCK_CHORE = {"clock", tick};
