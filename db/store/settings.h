/* What the operator has chosen about writes. All zero suits a command that is not a server. */
#pragma once

#include <stdbool.h>

typedef struct {
    int outbox_limit;       /* how many webhooks may wait, or 0 to queue none */
    unsigned webhook_types; /* a bit for each WebhookType that is wanted beside the standard ones */
    int absent_seconds;     /* without a clock, a seat may be claimed once it has let this long pass */
    int waiting_seconds;    /* a table with no event for this long is no longer listed as open */

    /* Optional: has another program copy the write-ahead log and empty it. See wal.h. */
    bool (*copy_wal)(void *context);
    void *copy_context;
} StoreSettings;
