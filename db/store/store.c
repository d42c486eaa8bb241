#include "db/store/store.h"

#include "base/memory.h"
#include "db/sql/connection.h"
#include "db/store/set_aside.h"
#include "db/store/transaction.h"
#include "db/store/wal.h"
#include "system/clock.h"
#include "system/threads.h"

#include <errno.h>
#include <semaphore.h>
#include <stdlib.h>

enum { BALLAST_BYTES = 512 * 1024, IDLE_MILLIS = 250 };

typedef struct {
    Subscriber *call;
} Subscription;

struct Store {
    Health health;
    CacheValidity validity;
    pthread_mutex_t subscribers_lock;
    GHashTable *subscribers; /* from a context to its Subscription */

    /* The writer's thread has these to itself. */
    Db *db;
    Transaction transaction;
    Wal wal;
    off_t wal_size;

    pthread_t thread;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t arrived;
    Write *queue, **queue_end;
    bool closing;
};

bool store_probe(Db *db, void *context, Fault *fault)
{
    (void)context, (void)fault;
    sql_run(db, "REPLACE INTO probe VALUES (1, ?1)", VALUES(INT(wall_clock())));
    return true;
}

/* A nearly full disk takes small writes and refuses larger ones. So after a failure a commit has to show
 * that there is room to spare, and then the server's health is true of every write. */
static void add_ballast(Db *db)
{
    sql_run(db, "INSERT INTO ballast VALUES (zeroblob(?1))", VALUES(INT(BALLAST_BYTES)));
    sql_run(db, "DELETE FROM ballast", NULL);
}

/* SQLite goes on writing to files that have been deleted. */
static bool files_are_there(Store *store, Fault *failure)
{
    if (files_are_in_place(store->db->files, &store->wal_size, failure))
        return true;
    health_note_failure(&store->health, failure, true);
    return false;
}

static void tell_subscriber(void *context, void *subscription, void *changes)
{
    ((Subscription *)subscription)->call(changes, context);
}

/* Commits the first writes of a list together, and returns the rest. */
static Write *commit(Store *store, Write *first, Fault *failure)
{
    Db *db = store->db;
    const Changes *changes = &store->transaction.changes;
    StoreStatus status = health_status(&store->health);
    if (status.files_lost && !files_are_there(store, failure))
        return NULL;
    store->transaction.uptime = status.uptime;
    int64_t before = db_rows_changed(db);
    health_note_busy(&store->health, true);
    Write *rest = batch_run_writes(db, first);
    bool wrote = db_rows_changed(db) != before, whole;
    if (wrote && !status.healthy)
        add_ballast(db);
    cache_validity_invalidate(&store->validity, changes);
    sql_run(db, "COMMIT", NULL);
    if (!sql_take_error(db, failure)) {
        failure->code = FAULT_UNAVAILABLE;
        db_checkpoint(db, &whole); /* so that the log's room can be used again */
        health_note_failure(&store->health, failure, false);
    }
    cache_validity_end_transaction(&store->validity);
    health_note_busy(&store->health, false);
    store->wal.must_empty |= changes->erased;
    if (wrote && !failure->code && files_are_there(store, failure)) {
        health_note_commit(&store->health, changes->events);
        pthread_mutex_lock(&store->subscribers_lock);
        g_hash_table_foreach(store->subscribers, tell_subscriber, &store->transaction.changes);
        pthread_mutex_unlock(&store->subscribers_lock);
    }
    return rest;
}

static Write *commit_and_answer(Store *store, Write *first)
{
    Fault failure = {0};
    Write *rest = commit(store, first, &failure);
    while (first != rest) {
        Write *write = first;
        first = write->next;
        /* Refusals too: they may rest on writes that are now undone. */
        if (failure.code)
            *write->fault = failure;
        write->done(write);
    }
    return rest;
}

/* False once the store is closing and nothing is left. After a while it gives up, with no writes. */
static bool await_writes(Store *store, Write **writes)
{
    pthread_mutex_lock(&store->lock);
    struct timespec until = steady_deadline(IDLE_MILLIS);
    while (!store->queue && !store->closing &&
           pthread_cond_timedwait(&store->arrived, &store->lock, &until) == 0)
        continue;
    *writes = store->queue;
    store->queue = NULL;
    store->queue_end = &store->queue;
    bool goes_on = *writes || !store->closing;
    pthread_mutex_unlock(&store->lock);
    return goes_on;
}

/* Writes wait for it, so if it is slow that is a stall. */
static void maintain_wal(Store *store)
{
    health_note_busy(&store->health, true);
    wal_maintain(&store->wal, store->db, &store->transaction.settings, store->wal_size);
    health_note_copy(&store->health, store->wal.complete_at);
    health_note_busy(&store->health, false);
}

static void *write_until_closed(void *context)
{
    Store *store = context;
    for (Write *writes; await_writes(store, &writes);) {
        Fault failure;
        if (!writes && !health_status(&store->health).files_lost)
            files_are_there(store, &failure);
        do {
            if (writes)
                writes = commit_and_answer(store, writes);
            maintain_wal(store);
        } while (writes);
    }
    return NULL;
}

Store *store_open(const char *path, const StoreSettings *settings, Fault *fault)
{
    Db *db = db_open_writer(path, fault);
    if (!db)
        return NULL;
    Store *store = g_malloc0(sizeof *store);
    store->db = db;
    db->transaction = &store->transaction;
    store->transaction.changes.updates = updates_new();
    if (settings)
        store->transaction.settings = *settings;
    health_open(&store->health);
    pthread_mutex_init(&store->subscribers_lock, NULL);
    store->subscribers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    set_aside_clear(db);
    /* The last run may have left erased text, or a commit that it never synced and a retry would be told of.
     */
    store->wal = (Wal){.must_empty = true, .complete_at = steady_clock()};
    maintain_wal(store);
    files_are_there(store, &(Fault){0});
    store->queue_end = &store->queue;
    pthread_mutex_init(&store->lock, NULL);
    condition_init(&store->arrived);
    store->thread = thread_start("writer", write_until_closed, store);
    return store;
}

void store_close(Store *store)
{
    pthread_mutex_lock(&store->lock);
    store->closing = true;
    pthread_cond_signal(&store->arrived);
    pthread_mutex_unlock(&store->lock);
    pthread_join(store->thread, NULL);
    db_close(store->db);
    pthread_cond_destroy(&store->arrived);
    pthread_mutex_destroy(&store->lock);
    pthread_mutex_destroy(&store->subscribers_lock);
    g_hash_table_unref(store->subscribers);
    health_close(&store->health);
    g_array_unref(store->transaction.changes.updates);
    g_free(store);
}

const char *store_path(const Store *store)
{
    return store->db->files->path;
}

const StoreSettings *store_settings(const Store *store)
{
    return &store->transaction.settings;
}

void store_submit(Store *store, Write *first)
{
    pthread_mutex_lock(&store->lock);
    *store->queue_end = first;
    while (*store->queue_end)
        store->queue_end = &(*store->queue_end)->next;
    pthread_mutex_unlock(&store->lock);
    pthread_cond_signal(&store->arrived);
}

static void ignore_answer(Write *write)
{
    (void)write;
}

typedef struct {
    Write write; /* first, so that `done` can find the rest */
    sem_t answered;
} AwaitedWrite;

static void wake_submitter(Write *write)
{
    sem_post(&((AwaitedWrite *)write)->answered);
}

/* Writes are answered in order, so it is enough to wait for the last. */
void store_write_all(Store *store, Write *writes, int count)
{
    if (!count)
        return;
    AwaitedWrite last = {writes[count - 1]};
    last.write.done = wake_submitter;
    last.write.next = NULL;
    sem_init(&last.answered, 0, 0);
    Write *first = &last.write;
    for (int i = count - 2; i >= 0; i--) {
        writes[i].done = ignore_answer;
        writes[i].next = first;
        first = &writes[i];
    }
    store_submit(store, first);
    while (sem_wait(&last.answered) != 0 && errno == EINTR)
        continue;
    sem_destroy(&last.answered);
}

bool store_write(Store *store, WriteFunction *run, void *context, Fault *fault)
{
    store_write_all(store, &(Write){.run = run, .context = context, .fault = fault}, 1);
    return !fault->code;
}

void store_subscribe(Store *store, Subscriber *subscriber, void *context)
{
    pthread_mutex_lock(&store->subscribers_lock);
    g_hash_table_insert(store->subscribers, context,
                        g_memdup2(&(Subscription){subscriber}, sizeof(Subscription)));
    pthread_mutex_unlock(&store->subscribers_lock);
}

void store_unsubscribe(Store *store, void *context)
{
    pthread_mutex_lock(&store->subscribers_lock);
    g_hash_table_remove(store->subscribers, context);
    pthread_mutex_unlock(&store->subscribers_lock);
}

StoreStatus store_status(Store *store)
{
    return health_status(&store->health);
}

const CacheValidity *store_cache_validity(const Store *store)
{
    return &store->validity;
}

void store_heartbeat(Store *store)
{
    health_heartbeat(&store->health);
}
