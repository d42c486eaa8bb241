/* What the operator has chosen about writes. All zero suits a command that is not a server. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What came of asking another program to copy the write-ahead log and empty it. */
typedef struct {
    enum { WAL_COPIED, WAL_COPY_FAILED, WAL_COPY_PUT_OFF } outcome;
    int64_t copied, uploaded; /* the numbers of its latest copy, and of the latest that is off the machine */
} WalCopy;

typedef struct {
    int outbox_limit;       /* how many webhooks may wait, or 0 to queue none */
    unsigned webhook_types; /* a bit for each WebhookType that is wanted beside the standard ones */
    int absent_seconds;     /* without a clock, a seat may be claimed once it has let this long pass */
    int waiting_seconds;    /* a table with no event for this long is no longer listed as open */

    int megabytes_per_address; /* a day, or 0 for no limit; see storage.h */

    /* Optional: see wal.h. */
    WalCopy (*copy_wal)(void *context);
    void *copy_context;
} StoreSettings;
