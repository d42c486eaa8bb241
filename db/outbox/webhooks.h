/* Queues webhooks, which tell a frontend's own server what its players should hear. */
#pragma once

#include "db/games/games.h"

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

/* Queues what players should hear of a change to the game; `before` is null for a new one. */
void webhooks_announce(Db *db, const StoredGame *stored, const Game *before);

/* The same for declines, departures and stand-ins among `events`, which the player `by` has caused. */
void webhooks_announce_seats(Db *db, const StoredGame *stored, const Game *before, const GArray *events,
                             const char *by);

/* Queues a `game.message`, unless one is waiting already. `seats` has a bit for each recipient. */
void webhooks_announce_message(Db *db, const StoredGame *stored, unsigned seats);

void webhooks_announce_deadline(Db *db, const StoredGame *stored);
