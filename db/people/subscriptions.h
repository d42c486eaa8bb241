/* Web Push: the server's key, and the subscription of each token that has one. */
#pragma once

#include "base/destinations.h"
#include "db/store/batch.h"
#include "system/web_push.h"

enum { MAX_SUBSCRIPTIONS = 10 };

typedef struct {
    char endpoint[ENDPOINT_SIZE];
    BrowserKeys keys;
} Subscription;

/* Makes the key, unless there is one. */
WriteFunction push_key_ensure;
bool push_key_find(Db *db, PushKey *out);

/* Replaces the token's subscription, and any other with that endpoint. Only a player's latest few are kept.
 */
void subscriptions_put(Db *db, const char *player, int64_t token, const Subscription *subscription,
                       const char *service);
bool subscriptions_find(Db *db, int64_t token, Subscription *out);

/* With an `endpoint`, only if that is still the token's. */
void subscriptions_remove(Db *db, int64_t token, const char *endpoint);
