/* The one write path. A thread takes all the writes that have queued, runs them in one transaction,
 * syncs once, and only then answers them and tells the subscribers. */
#pragma once

#include "db/db.h"

typedef struct Store Store;

/* Runs on the writer's thread. To refuse, it returns false before changing anything: there are no
 * savepoints. */
typedef bool WriteFunction(Db *db, void *context, Fault *fault);

typedef struct Write Write;
struct Write {
    WriteFunction *run;
    void (*done)(Write *write); /* on the writer's thread, once the write is synced or has failed */
    void *context;
    Fault *fault; /* FAULT_NONE on success; after FAULT_UNAVAILABLE the outcome is unknown */
    Write *next;
};

/* What a commit did. */
typedef struct {
    GameNumber *games; /* those with new events or chat, perhaps more than once */
    int count, capacity;
    int events;
    bool bots_due, webhooks_due, renamed;
} Changes;

/* Called on the writer's thread, so it must not wait for anything. */
typedef void Subscriber(const Changes *changes, void *context);

typedef struct {
    bool healthy;     /* the last transaction that wrote anything was synced, and none is hanging */
    Millis failed_at; /* the end of the last failure or hang, or 0 */
    char failure[DETAIL_SIZE];
    int64_t commits, failures, events;
} StoreStatus;

/* `outbox_limit` is how many webhooks may wait, or 0 to queue none. */
Store *store_open(const char *path, int outbox_limit, Fault *fault);

/* Finishes what has been submitted. Close the readers first, so that the log is folded into the file. */
void store_close(Store *store);

const char *store_path(const Store *store);

/* Submits a list of writes linked by `next`. Each must live until its `done`. */
void store_submit(Store *store, Write *first);

/* These wait for the answer. store_write_all sets `done` and `next` itself. */
bool store_write(Store *store, WriteFunction *run, void *context, Fault *fault);
void store_write_all(Store *store, Write *writes, int count);

/* A subscriber is never called after store_unsubscribe returns. */
void store_subscribe(Store *store, Subscriber *subscriber, void *context);
void store_unsubscribe(Store *store, void *context);

StoreStatus store_status(Store *store);

/* For caches: take a mark before reading a game, and what was read is current for as long as
 * store_unchanged_since says so. That turns false before a change can be seen, and at times needlessly. */
int64_t store_mark(Store *store);
bool store_unchanged_since(Store *store, GameNumber game, int64_t mark);

/* A write that does nothing else, to learn whether writing works. */
WriteFunction store_probe;

/* For the writes of this folder: the game has something new. */
void store_note_change(Db *db, GameNumber game);
