#include "db/actions/erasure.h"
#include "service/background/chores.h"

/* The pause leaves the writer to others for most of the time. */
enum { PAUSE_BETWEEN_BATCHES = 5 };

static bool take_up_next(const Round *round, Leaver *leaver)
{
    db_begin_reading(round->db);
    bool found = leavers_next(round->db, leaver->number, leaver);
    round_end_reading(round);
    return found;
}

static Millis leave_games(const Round *round)
{
    Leaver *leaver = round->state;
    if ((!leaver->number || leaver->finished) && !take_up_next(round, leaver))
        return SECOND;
    if (!leavers_leave_some(round->store, round->db, leaver))
        return SECOND;
    /* If this fails, the next start only finds that nothing is left to do. */
    if (leaver->finished && !leaver->held_back)
        store_write(round->store, leavers_strike_off, leaver, &(Fault){0});
    return PAUSE_BETWEEN_BATCHES;
}

const Chore LEAVING_CHORE = {"leaving", leave_games, .state_size = sizeof(Leaver)};
