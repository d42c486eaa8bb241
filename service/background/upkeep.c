#include "api/logging.h"
#include "db/receipts.h"
#include "service/background/chores.h"

enum { PAUSE_BETWEEN_BATCHES = 10 };

static Millis keep_up(const Round *round)
{
    int64_t *failures_logged = round->state;
    StoreStatus status = store_status(round->store);
    Fault fault = {0};
    if (status.failures > *failures_logged)
        logging_say("error", "write_failed", status.failure);
    *failures_logged = status.failures;
    if (!status.healthy && store_write(round->store, store_probe, NULL, &fault))
        logging_say("info", "write_recovered", "Writing works again.");
    db_begin_reading(round->db);
    bool expired = receipts_have_expired(round->db);
    bool removed = round_end_reading(round) && expired &&
                   store_write(round->store, receipts_remove_expired, NULL, &fault);
    return removed ? PAUSE_BETWEEN_BATCHES : SECOND;
}

const Chore UPKEEP_CHORE = {"upkeep", keep_up, .state_size = sizeof(int64_t)};
