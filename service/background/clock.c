#include "db/outbox.h"
#include "service/background/batch.h"
#include "service/background/chores.h"

enum { TICK_MILLIS = 100, REMINDERS_AT_ONCE = 64 };

/* So long without a tick, the machine was asleep or its clock was set on: an outage either way. */
#define LONGEST_TICK (10 * SECOND)

typedef struct {
    Millis last_tick;
    Millis up_since; /* the end of the last time that players could not move */
} Clock;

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

static Millis time_up(const Round *round, Millis now)
{
    Clock *clock = round->state;
    StoreStatus store = store_status(round->store);
    if (!store.healthy || now - clock->last_tick > LONGEST_TICK || now < clock->up_since ||
        store.failed_at >= clock->last_tick)
        clock->up_since = now;
    clock->last_tick = now;
    return now - clock->up_since;
}

static Millis tick(const Round *round)
{
    Millis now = wall_clock();
    ListPlace due[BATCH_GAMES];
    db_begin_reading(round->db);
    bool reminders = lists_reminders_due(round->db, now, due, 1);
    int overdue = lists_overdue(round->db, now, time_up(round, now), due, BATCH_GAMES);
    bool more = batch_run(round, due, overdue, choose_timeout) == BATCH_GAMES;
    Fault fault = {0};
    if (reminders)
        more |= store_write(round->store, queue_reminders, NULL, &fault);
    return more ? 0 : TICK_MILLIS;
}

const Chore CLOCK_CHORE = {"clock", tick, .state_size = sizeof(Clock)};
