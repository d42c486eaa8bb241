/* What a write can know and tell of the transaction that it runs in. */
#pragma once

#include "db/store/changes.h"
#include "db/store/settings.h"
#include "db/store/uptime.h"
#include "system/buckets.h"

typedef struct Transaction {
    StoreSettings settings;
    Uptime uptime;
    Changes changes;
    Share sender;            /* of the request that this write carries out, or 0 for the server's own */
    GameNumber current_game; /* the last that this write has loaded, which is set aside if it meets damage */
} Transaction;

/* Only for the connection that a write is given. */
Transaction *transaction_of(Db *db);

/* The game has something new: its waiters are woken, and copies of it are outdated. */
void transaction_mark_changed(Db *db, GameNumber game);
