/* Webhooks waiting to be delivered. Each is written in the transaction of its cause. */
#pragma once

#include "db/games/games.h"

enum { WEBHOOK_BODY_SIZE = 1024 };

typedef enum {
    WEBHOOK_CHALLENGE,
    WEBHOOK_TURN,
    WEBHOOK_DEADLINE,
    WEBHOOK_FINISHED,
    WEBHOOK_DECLINED, /* from here on, a type is queued only if the settings name it */
    WEBHOOK_SEAT_LEFT,
    WEBHOOK_STAND_IN,
    WEBHOOK_MESSAGE,
} WebhookType;

/* Ends with null. */
extern const char *const WEBHOOK_NAMES[];

typedef struct {
    int64_t number;
    char id[ID_SIZE]; /* the same in every attempt */
    char body[WEBHOOK_BODY_SIZE];
    int attempts;
} Webhook;

/* Queues what players should hear of a change to the game; `before` is null for a new one. */
void outbox_announce(Db *db, const StoredGame *stored, const Game *before);

/* The same for declines, departures and stand-ins among `events`, which the player `by` has caused. */
void outbox_announce_seats(Db *db, const StoredGame *stored, const Game *before, const GArray *events,
                           const char *by);

/* Queues a `game.message`, unless one is waiting already. `seats` has a bit for each recipient. */
void outbox_announce_message(Db *db, const StoredGame *stored, unsigned seats);

/* Queues the warning that the game's deadline is near, if that is still due. */
void outbox_remind(Db *db, GameNumber game);

/* For when the deadline may have moved within a turn. */
void outbox_move_reminder(Db *db, const StoredGame *stored);

/* Fills `out` with at most `max` webhooks that are due, and returns how many. */
int outbox_due(Db *db, Millis now, Webhook *out, int max);

/* Records an attempt. With NEVER for the next, the webhook is removed. */
void outbox_attempted(Db *db, const Webhook *webhook, Millis next);

/* For when the clock may have been set back: makes due whatever is untried, or would wait past `latest`. */
void outbox_bring_forward(Db *db, Millis latest);

int64_t outbox_count(Db *db);
