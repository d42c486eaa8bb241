#include "api/common/erasure.h"

#include "db/actions/erasure.h"

enum { BATCHES_BEFORE_ANSWERING = 8 };

/* The erasure stands whatever happens here, and a background job finishes what this does not. */
static bool leave_games(Request *request)
{
    PendingErasure *erasure = request->state;
    for (int i = 0; i < BATCHES_BEFORE_ANSWERING && !erasure->finished; i++)
        if (!erasures_continue(request->services->store, request_idle_db(request), erasure))
            break;
    return answer_done(request);
}

static bool after_erasure(Request *request)
{
    return request_on_worker(request, POOL_REPLAYS, leave_games);
}

bool erasure_submit(Request *request, const char *player, WriteHandler *write)
{
    PendingErasure *erasure = request_new_state(request, sizeof *erasure, NULL);
    text_copy(erasure->player, ID_SIZE, player);
    return request_write(request, write, after_erasure);
}
