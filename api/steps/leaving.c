#include "api/steps/leaving.h"

#include "db/actions/erasure.h"

enum { BATCHES_AWAITED = 8 };

/* The erasure stands whatever happens here, and the background finishes what this does not. */
static bool leave_games(Request *request)
{
    Leaver *leaver = request->state;
    for (int i = 0; i < BATCHES_AWAITED && !leaver->finished; i++)
        if (!leavers_leave_some(request->services->store, request_idle_db(request), leaver))
            break;
    return answer_done(request);
}

static bool after_erasure(Request *request)
{
    return request_on_worker(request, LANE_REPLAYS, leave_games);
}

bool leaving_submit(Request *request, const char *player, WriteStep *write)
{
    Leaver *leaver = request_keep(request, sizeof *leaver, NULL);
    text_copy(leaver->player, ID_SIZE, player);
    return request_write(request, write, after_erasure);
}
