#include "db/games/remaking.h"
#include "service/background/chores.h"
#include "system/clock.h"
#include "system/logging.h"

#include <inttypes.h>

enum { GAMES_AT_ONCE = 64 };

#define BETWEEN_REPORTS (5 * SECOND)

typedef struct {
    Remake games[GAMES_AT_ONCE];
    Fault faults[GAMES_AT_ONCE];
    Millis report_at; /* 0 until there has been something to do */
} Remaking;

static void report(const Round *round, Remaking *job, bool done)
{
    if (done ? !job->report_at : steady_clock() < job->report_at)
        return;
    job->report_at = done ? 0 : steady_clock() + BETWEEN_REPORTS;
    db_begin_reading(round->db);
    int64_t left = remaking_count(round->db);
    round_end_reading(round);
    if (done)
        logging_say("info", "snapshots_remade", "Every game's snapshot is up to date.");
    else
        logging_say(
            "info", "remaking_snapshots",
            "%" PRId64 " games have snapshots from an earlier version yet to be remade. Play goes on.", left);
}

/* The replaying is done here, so the writer has only to store the outcome. It tries a game that fails here
 * once more, and sets it aside. */
static void replay(const Round *round, GameNumber number, Remake *out)
{
    StoredGame stored;
    Fault fault = {0};
    db_begin_reading(round->db);
    bool loaded = games_load(round->db, number, &stored, &fault);
    loaded &= db_end_reading(round->db, &fault);
    *out = (Remake){number, .replayed = loaded ? stored.game : (Game){0}};
}

static Millis remake_some(const Round *round)
{
    Remaking *job = round->state;
    GameNumber due[GAMES_AT_ONCE];
    db_begin_reading(round->db);
    int count = remaking_due(round->db, due, GAMES_AT_ONCE);
    if (!round_end_reading(round))
        return HOUR;
    report(round, job, !count);
    if (!count)
        return HOUR;
    Write writes[GAMES_AT_ONCE];
    for (int i = 0; i < count; i++) {
        replay(round, due[i], &job->games[i]);
        writes[i] = (Write){.run = remaking_write, .context = &job->games[i], .fault = &job->faults[i]};
    }
    store_write_all(round->store, writes, count);
    return job->faults[0].code == FAULT_UNAVAILABLE ? SECOND : 0;
}

const Chore REMAKING_CHORE = {"remaking", remake_some, .state_size = sizeof(Remaking), .gives_way = true};
