#include "db/games/rebuild.h"
#include "service/background/jobs.h"
#include "system/clock.h"
#include "system/logging.h"

#include <inttypes.h>

enum { GAMES_AT_ONCE = 64 };

#define BETWEEN_REPORTS (5 * SECOND)

typedef struct {
    Rebuild games[GAMES_AT_ONCE];
    Fault faults[GAMES_AT_ONCE];
    Millis report_at; /* 0 until there has been something to do */
} RebuildJob;

static void report(const JobContext *context, RebuildJob *job, bool done)
{
    if (done ? !job->report_at : steady_clock() < job->report_at)
        return;
    job->report_at = done ? 0 : steady_clock() + BETWEEN_REPORTS;
    db_begin_read(context->db);
    int64_t left = rebuild_count(context->db);
    job_end_read(context);
    if (done)
        logging_say("info", "snapshots_remade", "Every game's snapshot is up to date.");
    else
        logging_say("info", "remaking_snapshots",
                    "%" PRId64
                    " games have snapshots from an earlier version yet to be rebuilt. Play goes on.",
                    left);
}

/* The replaying is done here, so the writer has only to store the outcome. It tries a game that fails here
 * once more, and sets it aside. */
static void replay(const JobContext *context, GameNumber number, Rebuild *out)
{
    StoredGame stored;
    Fault fault = {0};
    db_begin_read(context->db);
    bool loaded = games_load(context->db, number, &stored, &fault);
    loaded &= db_end_read(context->db, &fault);
    *out = (Rebuild){number, .replayed = loaded ? stored.game : (Game){0}};
}

static Millis rebuild_some(const JobContext *context)
{
    RebuildJob *job = context->state;
    GameNumber due[GAMES_AT_ONCE];
    db_begin_read(context->db);
    int count = rebuild_due(context->db, due, GAMES_AT_ONCE);
    if (!job_end_read(context))
        return HOUR;
    report(context, job, !count);
    if (!count)
        return HOUR;
    Write writes[GAMES_AT_ONCE];
    for (int i = 0; i < count; i++) {
        replay(context, due[i], &job->games[i]);
        writes[i] = (Write){.run = rebuild_write, .context = &job->games[i], .fault = &job->faults[i]};
    }
    store_write_all(context->store, writes, count);
    return job->faults[0].code == FAULT_UNAVAILABLE ? SECOND : 0;
}

const Job REBUILD_JOB = {"rebuild", rebuild_some, .state_size = sizeof(RebuildJob), .low_priority = true};
