#include "api/views/analyses.h"

#include "base/memory.h"
#include "db/games/log.h"
#include "engine/bots/analysis/report.h"
#include "system/threads.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WAITING = 128, MOST_BEGUN = 32, ENTRIES = 512 + MOST_WAITING, MOST_BYTES = 32 << 20 };

typedef struct {
    AnalysisState state;
    GameNumber game;
    int version;
    Digest head;
    int64_t asked; /* when it was queued, and once it is ready, when it was last read */
    Share asker;
    bool begun;
    double progress;
    Buffer json;
    Fault *fault;
    Analysis *work; /* the thread's own, which it uses without the lock; null until it has begun */
} Entry;

struct Analyses {
    Store *store;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t roused;
    bool stopping;
    int64_t clock;
    Share served; /* last */
    Entry entries[ENTRIES];
};

static void drop_work(Entry *entry)
{
    if (entry->work)
        analysis_free(entry->work);
    free(entry->work);
    entry->work = NULL;
}

static void forget(Entry *entry)
{
    drop_work(entry);
    buffer_free(&entry->json);
    free(entry->fault);
    *entry = (Entry){0};
}

/* An empty entry, or else the finished one that has gone unread for longest. */
static Entry *least_wanted(Analyses *analyses, bool may_be_empty)
{
    Entry *least = NULL;
    for (Entry *entry = analyses->entries; entry < analyses->entries + ENTRIES; entry++)
        if (entry->state != ANALYSIS_WORKING && (entry->state != ANALYSIS_UNKNOWN || may_be_empty) &&
            (!least || entry->asked < least->asked))
            least = entry;
    return least;
}

static void make_room(Analyses *analyses, size_t needed)
{
    for (int i = 0; i < ENTRIES; i++)
        needed += analyses->entries[i].json.capacity;
    for (Entry *entry; needed > MOST_BYTES && (entry = least_wanted(analyses, false)); forget(entry))
        needed -= entry->json.capacity;
}

/* Addresses take turns. An address's shorter games go first, so that a very long one holds nobody up. Lengths
 * are compared by powers of two, so only a few of its analyses are ever half done. */
static bool goes_before(const Entry *one, const Entry *other, Share served)
{
    if (one->asker != other->asker)
        return (uint64_t)(one->asker - served - 1) < (uint64_t)(other->asker - served - 1);
    int shorter_by = __builtin_clz((unsigned)one->version) - __builtin_clz((unsigned)other->version);
    return shorter_by ? shorter_by > 0 : one->asked < other->asked;
}

static Entry *next_to_work_on(Analyses *analyses)
{
    int begun = 0;
    for (int i = 0; i < ENTRIES; i++)
        begun += analyses->entries[i].state == ANALYSIS_WORKING && analyses->entries[i].begun;
    Entry *next = NULL;
    for (Entry *entry = analyses->entries; entry < analyses->entries + ENTRIES; entry++)
        if (entry->state == ANALYSIS_WORKING && (entry->begun || begun < MOST_BEGUN) &&
            (!next || goes_before(entry, next, analyses->served)))
            next = entry;
    return next;
}

/* A page at a time, so that neither memory nor a reading of the database is held for long. The log only
 * grows, so the pages agree. */
static bool read_log(Db *db, Entry *entry, int pass, Fault *fault)
{
    enum { PAGE = 500 };
    bool read = true;
    for (int after = 0; read && after < entry->version; after += PAGE) {
        EventList events = {0};
        db_begin_reading(db);
        read = log_read(db, entry->game, after, entry->version - after < PAGE ? entry->version - after : PAGE,
                        &events, fault);
        read = db_end_reading(db, fault) && read;
        for (int i = 0; read && i < events.count; i++)
            analysis_read(entry->work, pass, &events.items[i]);
        event_list_free(&events);
    }
    return read;
}

static bool begin_work(Store *store, Entry *entry, Fault *fault)
{
    Db *db = db_open_reader(store_path(store), fault);
    if (!db)
        return false;
    entry->work = allocate_zeroed(sizeof *entry->work);
    bool read = true;
    for (int pass = 0; read && pass < ANALYSIS_PASSES; pass++)
        read = read_log(db, entry, pass, fault);
    db_close(db);
    if (!read)
        drop_work(entry);
    return read;
}

/* Judges one turn. The lock is held before and after, but not meanwhile. */
static void work_on(Analyses *analyses, Entry *entry)
{
    Fault fault = {0};
    Buffer json = {0};
    entry->begun = true;
    analyses->served = entry->asker;
    pthread_mutex_unlock(&analyses->lock);
    bool begun = entry->work || begin_work(analyses->store, entry, &fault);
    if (begun && !analysis_step(entry->work)) {
        report_write_json(entry->work, &json);
        drop_work(entry);
    }
    pthread_mutex_lock(&analyses->lock);
    if (entry->work) {
        entry->progress = (double)entry->work->done / (entry->work->count + 1);
        return;
    }
    make_room(analyses, json.capacity);
    entry->state = begun ? ANALYSIS_READY : ANALYSIS_FAILED;
    entry->asked = ++analyses->clock;
    entry->json = json;
    entry->fault = begun ? NULL : memcpy(allocate_zeroed(sizeof fault), &fault, sizeof fault);
}

static void *work(void *context)
{
    Analyses *analyses = context;
    thread_give_way();
    pthread_mutex_lock(&analyses->lock);
    while (!analyses->stopping) {
        Entry *next = next_to_work_on(analyses);
        if (next)
            work_on(analyses, next);
        else
            pthread_cond_wait(&analyses->roused, &analyses->lock);
    }
    pthread_mutex_unlock(&analyses->lock);
    return NULL;
}

Analyses *analyses_start(Store *store)
{
    Analyses *analyses = allocate_zeroed(sizeof *analyses);
    analyses->store = store;
    pthread_mutex_init(&analyses->lock, NULL);
    condition_init(&analyses->roused);
    analyses->thread = thread_start("analysis", work, analyses);
    return analyses;
}

void analyses_stop(Analyses *analyses)
{
    pthread_mutex_lock(&analyses->lock);
    analyses->stopping = true;
    pthread_cond_signal(&analyses->roused);
    pthread_mutex_unlock(&analyses->lock);
    pthread_join(analyses->thread, NULL);
    for (int i = 0; i < ENTRIES; i++)
        forget(&analyses->entries[i]);
    pthread_cond_destroy(&analyses->roused);
    pthread_mutex_destroy(&analyses->lock);
    free(analyses);
}

static Entry *entry_for(Analyses *analyses, const StoredGame *stored)
{
    Entry *under_way = NULL;
    for (Entry *entry = analyses->entries; entry < analyses->entries + ENTRIES; entry++) {
        if (memcmp(&entry->head, &stored->game.head, sizeof entry->head) == 0)
            return entry;
        if (entry->state == ANALYSIS_WORKING && entry->game == stored->number)
            under_way = entry;
    }
    return under_way;
}

static int waiting_for(const Analyses *analyses, Share asker)
{
    int count = 0;
    for (int i = 0; i < ENTRIES; i++)
        count += analyses->entries[i].state == ANALYSIS_WORKING && analyses->entries[i].asker == asker;
    return count;
}

AnalysisState analyses_find(Analyses *analyses, const StoredGame *stored, Share asker, double *progress,
                            Buffer *json, Fault *fault)
{
    pthread_mutex_lock(&analyses->lock);
    Entry *entry = entry_for(analyses, stored);
    AnalysisState state = entry ? entry->state : ANALYSIS_UNKNOWN;
    if (state == ANALYSIS_WORKING) {
        *progress = entry->progress;
        /* Otherwise anybody could put another's game at the end of a long queue, by asking first. */
        if (waiting_for(analyses, asker) + 1 < waiting_for(analyses, entry->asker))
            entry->asker = asker;
    } else if (state == ANALYSIS_READY) {
        entry->asked = ++analyses->clock;
        buffer_add(json, entry->json.bytes, entry->json.size);
    } else if (state == ANALYSIS_FAILED) {
        *fault = *entry->fault;
        forget(entry);
    }
    pthread_mutex_unlock(&analyses->lock);
    return state;
}

/* When every place is taken, the address that has most gives one up, and asks for it again later. */
static bool find_place(Analyses *analyses, Share asker)
{
    int waiting = 0;
    for (int i = 0; i < ENTRIES; i++)
        waiting += analyses->entries[i].state == ANALYSIS_WORKING;
    if (waiting < MOST_WAITING)
        return true;
    Entry *given_up = NULL;
    int most = waiting_for(analyses, asker) + 1;
    for (Entry *entry = analyses->entries; entry < analyses->entries + ENTRIES; entry++) {
        bool may_go = entry->state == ANALYSIS_WORKING && !entry->begun;
        int held = may_go ? waiting_for(analyses, entry->asker) : 0;
        if (held > most) {
            most = held;
            given_up = entry;
        }
    }
    if (given_up)
        forget(given_up);
    return given_up;
}

bool analyses_request(Analyses *analyses, const StoredGame *stored, Share asker)
{
    pthread_mutex_lock(&analyses->lock);
    bool placed = find_place(analyses, asker);
    if (placed) {
        Entry *entry = least_wanted(analyses, true);
        forget(entry);
        *entry = (Entry){ANALYSIS_WORKING,  stored->number,    stored->game.version,
                         stored->game.head, ++analyses->clock, asker};
        pthread_cond_signal(&analyses->roused);
    }
    pthread_mutex_unlock(&analyses->lock);
    return placed;
}
