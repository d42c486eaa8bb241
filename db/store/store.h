/* The one write path. A thread takes all the writes that have queued, runs them in one transaction,
 * syncs once, and only then tells the subscribers and answers the writes. */
#pragma once

#include "db/store/batch.h"
#include "db/store/cache_validity.h"
#include "db/store/changes.h"
#include "db/store/health.h"
#include "db/store/settings.h"

typedef struct Store Store;

/* `settings` may be null. */
Store *store_open(const char *path, const StoreSettings *settings, Fault *fault);

/* Finishes what has been submitted. Close the readers first, so that the log is folded into the file. */
void store_close(Store *store);

const char *store_path(const Store *store);
const StoreSettings *store_settings(const Store *store);

/* Submits a list of writes linked by `next`. Each must live until its `done`. */
void store_submit(Store *store, Write *first);

/* These wait for the answer. store_write_all sets `done` and `next` itself. */
bool store_write(Store *store, WriteFunction *run, void *context, Fault *fault);
void store_write_all(Store *store, Write *writes, int count);

/* A subscriber is told of every commit on the writer's thread, so it must not wait for anything. It is never
 * called after store_unsubscribe returns. */
typedef void Subscriber(const Changes *changes, void *context);
void store_subscribe(Store *store, Subscriber *subscriber, void *context);
void store_unsubscribe(Store *store, void *context);

StoreStatus store_status(Store *store);
const CacheValidity *store_cache_validity(const Store *store);

/* For whoever answers the players, several times a second. If that stops, clocks get their grace. */
void store_heartbeat(Store *store);

/* A write that does nothing else, to learn whether writing works. */
WriteFunction store_probe;
