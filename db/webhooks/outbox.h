/* Webhooks waiting to be delivered. Each is written in the transaction of its cause. */
#pragma once

#include "db/games/games.h"

enum { WEBHOOK_BODY_SIZE = 1024 };

typedef struct {
    int64_t number;
    char id[ID_SIZE]; /* the same in every attempt */
    char body[WEBHOOK_BODY_SIZE];
    int attempts;
} Webhook;

/* Queues what players should hear of a change to the game; `before` is null for a new one. */
void outbox_announce(Db *db, const StoredGame *stored, const Game *before);

/* Queues the warning that the game's deadline is near, if that is still due. */
void outbox_remind(Db *db, GameNumber game);

/* Fills `out` with at most `most` webhooks that are due, and returns how many. */
int outbox_due(Db *db, Millis now, Webhook *out, int most);

/* Records an attempt. With NEVER for the next, the webhook is removed. */
void outbox_attempted(Db *db, const Webhook *webhook, Millis next);

int64_t outbox_count(Db *db);
