/* The server's background jobs. */
#pragma once

#include "base/destinations.h"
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

/* Fills in the results of tournaments' games, and pairs the rounds of those that are online. */
extern const Job TOURNAMENTS_JOB;

/* Each delivers a channel of the outbox. Their settings are DeliverySettings. */
extern const Job WEBHOOKS_JOB, PUSH_JOB, EMAIL_JOB;

/* A text that the operator has not given is null. */
typedef struct {
    int timeout_seconds, retry_seconds;
    const char *webhook_url;
    uint8_t webhook_secret[128];
    size_t webhook_secret_size;
    char *url; /* the server's public address, with no slash at its end */
    char **push_origins;
    const char *smtp_url, *smtp_ca;
    char mail_from[EMAIL_SIZE];
} DeliverySettings;

FlagReader flag_webhook_secret; /* DeliverySettings */
FlagReader flag_webhook_events; /* unsigned: a bit for each WebhookType */
