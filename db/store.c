#include "db/store.h"

#include "db/sql/connection.h"
#include "engine/base/memory.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* A transaction is held in memory, so it takes no more writes once it has reached either. */
    BATCH_WRITES = 256,
    BATCH_EVENTS = 4096,
    MAX_SUBSCRIBERS = 8,
    CHANGE_SLOTS = 4096, /* games share them */
    HANG_MILLIS = 3000,  /* a transaction that takes longer is an outage, though it reports no error */
};

struct Store {
    char *path;
    Db *db;
    pthread_t thread;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t arrived;
    Write *queue, **queue_end;
    bool closing;
    StoreStatus status;
    Millis busy_since;                            /* NEVER between transactions */
    int64_t finished;                             /* how many transactions have ended, either way */
    int64_t changed_in[CHANGE_SLOTS], renamed_in; /* the last transaction that did so */
    struct {
        Subscriber *call;
        void *context;
    } subscribers[MAX_SUBSCRIBERS];
};

void store_note_change(Db *db, GameNumber game)
{
    Changes *changes = &db->changes;
    if (changes->count == changes->capacity) {
        changes->capacity = 2 * changes->capacity + BATCH_WRITES;
        changes->games = allocated(reallocarray(changes->games, (size_t)changes->capacity, sizeof game));
    }
    changes->games[changes->count++] = game;
}

bool store_probe(Db *db, void *context, Fault *fault)
{
    (void)context, (void)fault;
    sql_run(db, "REPLACE INTO probe VALUES (1, ?1)", VALUES(INT(wall_clock())));
    return true;
}

static void run_write(Db *db, Write *write)
{
    int64_t before = db_rows_changed(db);
    write->fault->code = FAULT_NONE;
    bool accepted = write->run(db, write->context, write->fault);
    assert(accepted == !write->fault->code);
    assert(accepted || db->error[0] || db_rows_changed(db) == before);
}

static void set_busy_since(Store *store, Millis since)
{
    pthread_mutex_lock(&store->lock);
    if (wall_clock() - HANG_MILLIS > store->busy_since)
        store->status.failed_at = wall_clock();
    store->busy_since = since;
    store->finished += since == NEVER;
    pthread_mutex_unlock(&store->lock);
}

static void outdate_caches(Store *store)
{
    const Changes *changes = &store->db->changes;
    pthread_mutex_lock(&store->lock);
    for (int i = 0; i < changes->count; i++)
        store->changed_in[(uint64_t)changes->games[i] % CHANGE_SLOTS] = store->finished + 1;
    if (changes->renamed)
        store->renamed_in = store->finished + 1;
    pthread_mutex_unlock(&store->lock);
}

static void publish(Store *store, const Fault *failure)
{
    StoreStatus *status = &store->status;
    pthread_mutex_lock(&store->lock);
    status->healthy = !failure->code;
    if (failure->code) {
        status->failures++;
        status->failed_at = wall_clock();
        text_copy(status->failure, sizeof status->failure, failure->detail);
    } else {
        status->commits++;
        status->events += store->db->changes.events;
        for (int i = 0; i < MAX_SUBSCRIBERS; i++)
            if (store->subscribers[i].call)
                store->subscribers[i].call(&store->db->changes, store->subscribers[i].context);
    }
    pthread_mutex_unlock(&store->lock);
}

/* Commits the first writes of a list together, and returns the rest. */
static Write *commit_batch(Store *store, Write *first)
{
    Db *db = store->db;
    db->changes = (Changes){.games = db->changes.games, .capacity = db->changes.capacity};
    int64_t before = db_rows_changed(db);
    set_busy_since(store, wall_clock());
    sql_run(db, "BEGIN IMMEDIATE", NULL);
    Write *rest = first;
    for (int count = 0; rest && count < BATCH_WRITES && db->changes.events < BATCH_EVENTS; count++) {
        run_write(db, rest);
        rest = rest->next;
    }
    outdate_caches(store);
    sql_run(db, "COMMIT", NULL);
    Fault failure = {0};
    if (!sql_settle(db, &failure))
        db_checkpoint(db);
    set_busy_since(store, NEVER);
    if (failure.code || db_rows_changed(db) != before)
        publish(store, &failure);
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

static Write *await_writes(Store *store)
{
    pthread_mutex_lock(&store->lock);
    while (!store->queue && !store->closing)
        pthread_cond_wait(&store->arrived, &store->lock);
    Write *writes = store->queue;
    store->queue = NULL;
    store->queue_end = &store->queue;
    pthread_mutex_unlock(&store->lock);
    return writes;
}

static void *write_until_closed(void *context)
{
    pthread_setname_np(pthread_self(), "writer");
    for (Write *writes; (writes = await_writes(context));)
        while (writes)
            writes = commit_batch(context, writes);
    return NULL;
}

Store *store_open(const char *path, int outbox_limit, Fault *fault)
{
    Db *db = db_open_writer(path, fault);
    if (!db)
        return NULL;
    db->outbox_limit = outbox_limit;
    Store *store = allocate_zeroed(sizeof *store);
    store->path = allocated(strdup(path));
    store->db = db;
    store->queue_end = &store->queue;
    store->status.healthy = true;
    store->busy_since = NEVER;
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->arrived, NULL);
    if (pthread_create(&store->thread, NULL, write_until_closed, store) != 0)
        abort();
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
    free(store->path);
    free(store);
}

const char *store_path(const Store *store)
{
    return store->path;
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
    pthread_mutex_lock(&store->lock);
    int i = 0;
    while (i < MAX_SUBSCRIBERS && store->subscribers[i].call)
        i++;
    assert(i < MAX_SUBSCRIBERS);
    store->subscribers[i].call = subscriber;
    store->subscribers[i].context = context;
    pthread_mutex_unlock(&store->lock);
}

void store_unsubscribe(Store *store, void *context)
{
    pthread_mutex_lock(&store->lock);
    for (int i = 0; i < MAX_SUBSCRIBERS; i++)
        if (store->subscribers[i].context == context)
            store->subscribers[i].call = NULL;
    pthread_mutex_unlock(&store->lock);
}

int64_t store_mark(Store *store)
{
    pthread_mutex_lock(&store->lock);
    int64_t mark = store->finished;
    pthread_mutex_unlock(&store->lock);
    return mark;
}

bool store_unchanged_since(Store *store, GameNumber game, int64_t mark)
{
    pthread_mutex_lock(&store->lock);
    bool unchanged = store->changed_in[(uint64_t)game % CHANGE_SLOTS] <= mark && store->renamed_in <= mark;
    pthread_mutex_unlock(&store->lock);
    return unchanged;
}

StoreStatus store_status(Store *store)
{
    pthread_mutex_lock(&store->lock);
    StoreStatus status = store->status;
    if (wall_clock() - HANG_MILLIS > store->busy_since) {
        status.healthy = false;
        text_copy(status.failure, sizeof status.failure, "The disk is not answering.");
    }
    pthread_mutex_unlock(&store->lock);
    return status;
}
