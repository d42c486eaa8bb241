/* The server's background jobs. */
#pragma once

#include "db/store/job.h"
#include "service/cli/cli.h"

/* Times out seats that are past their deadline, and queues reminders before it. */
extern const Job CLOCK_JOB;

/* Rolls and moves for the bots' seats. */
extern const Job BOTS_JOB;

/* Makes the moves that take long to choose, so that the others never wait for them. */
extern const Job SLOW_BOTS_JOB;

/* After an upgrade, rebuilds the snapshots and lists that an earlier version derived. */
extern const Job REBUILD_JOB;

/* Removes expired idempotency keys, probes after a failed write until writing works, and saves a copy of a
 * database whose file has been deleted. */
extern const Job MAINTENANCE_JOB;

/* Takes erased players out of the games that they were still in. */
extern const Job ERASURE_JOB;

/* Delivers the outbox. Its settings are WebhookSettings. */
extern const Job WEBHOOKS_JOB;

typedef struct {
    const char *url;
    uint8_t secret[128];
    size_t secret_size;
    int timeout_seconds, retry_seconds;
} WebhookSettings;

FlagReader flag_webhook_secret; /* WebhookSettings */
FlagReader flag_webhook_events; /* unsigned: a bit for each WebhookType */
