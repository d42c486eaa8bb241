/* The settings that writes depend on. Commands other than `serve` leave them all zero. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The result of asking the replicator (Litestream) to copy the write-ahead log and truncate it. */
typedef struct {
    enum { WAL_COPIED, WAL_COPY_FAILED, WAL_COPY_DEFERRED } outcome;
    int64_t copied_txid, uploaded_txid; /* the latest transaction copied locally, and the latest uploaded */
} WalCopy;

typedef struct {
    int outbox_limit;                /* the most undelivered webhooks to keep, or 0 to queue none */
    unsigned webhook_types;          /* a bit for each optional WebhookType that is enabled */
    int push_seconds, email_seconds; /* how long a notice waits, in case the player sees the game first */
    bool sends_email;
    int absent_seconds;  /* in a game with no clock, a seat idle for this long may be claimed */
    int waiting_seconds; /* a game that waits this long for players leaves the open list */

    int megabytes_per_address; /* daily quota, or 0 for none; see storage.h */

    /* Optional: calls the replicator. See wal.h. */
    WalCopy (*copy_wal)(void *context);
    void *copy_context;
} StoreSettings;
