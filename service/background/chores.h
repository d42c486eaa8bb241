/* What the server does with nobody asking. */
#pragma once

#include "db/store/job.h"
#include "service/cli/cli.h"

/* Times out seats that are past their deadline, and queues reminders before it. */
extern const Chore CLOCK_CHORE;

/* Rolls and moves for the bots' seats. */
extern const Chore BOTS_CHORE;

/* Makes the moves that take long to choose, so that the others never wait for them. */
extern const Chore SLOW_BOTS_CHORE;

/* After an upgrade, remakes the snapshots and lists that an earlier version derived. */
extern const Chore REMAKING_CHORE;

/* Clears away expired idempotency keys, tries after a failed write until writing works again, and rescues a
 * database that has been deleted. */
extern const Chore UPKEEP_CHORE;

/* Takes erased players out of the games that they were still in. */
extern const Chore LEAVING_CHORE;

/* Delivers the outbox. Its settings are WebhookSettings. */
extern const Chore WEBHOOKS_CHORE;

typedef struct {
    const char *url;
    uint8_t secret[128];
    size_t secret_size;
    int timeout_seconds, retry_seconds;
} WebhookSettings;

FlagReader flag_webhook_secret; /* WebhookSettings */
FlagReader flag_webhook_events; /* unsigned: a bit for each WebhookType */
