/* Each thread has a connection of its own, and takes the next game whenever it is free. Verdicts wait in a
 * ring until all earlier ones have been reported, so neither the order nor the memory depends on the games'
 * lengths. */
#include "service/commands/verify_database.h"

#include "db/games/archives.h"
#include "db/games/derived.h"
#include "service/cli/archive_files.h"
#include "service/cli/progress.h"
#include "system/threads.h"

#include <string.h>

enum { MAX_THREADS = 8, RING_SIZE = 128 };

typedef struct {
    const char *path;
    const Digest *head;
    VerdictVisitor *visit;
    void *context;

    pthread_mutex_t lock; /* over all below */
    pthread_cond_t has_room;
    GameNumber last_taken;
    int64_t taken, reported; /* counts of games */
    bool ended;
    Fault fault; /* what has stopped the work, if anything has */
    Progress progress;
    struct {
        bool ready;
        Verdict verdict;
    } ring[RING_SIZE];
} Verifier;

/* A hash proves something only about a log that is valid up to it and beyond. */
void verdict_of_archive(const Archive *archive, const Digest *head, Verdict *out)
{
    audit_archive(archive, &out->audit);
    archive_game_id(archive, out->game);
    out->is_damaged = out->audit.problem.code != FAULT_NONE;
    out->head_seq = 0;
    for (int i = 0; head->present && !out->is_damaged && !out->head_seq && i < archive->event_count; i++) {
        Digest hash = archive_event(archive, i).hash;
        out->head_seq = memcmp(&hash, head, sizeof hash) == 0 ? i + 1 : 0;
    }
}

/* The audit runs between two read transactions, so that it does not block a running server's checkpoints. If
 * the game changes meanwhile, its derived data cannot be compared: this returns false, and the caller retries
 * with `in_one_reading`. `failure` gets any error of the reads. */
static bool try_game(Db *db, GameNumber number, const Digest *head, bool in_one_reading, Verdict *out,
                     Fault *failure)
{
    Archive archive = {0};
    db_begin_read(db);
    log_read_archive(db, number, &archive);
    if (!in_one_reading)
        db_end_read(db, failure);
    verdict_of_archive(&archive, head, out);
    if (!in_one_reading)
        db_begin_read(db);
    bool ok = !out->is_damaged && !failure->code, outdated = ok && log_has_grown(db, number, &archive);
    if (ok && !outdated)
        derived_check(db, number, &out->audit.game, &out->audit.problem);
    db_end_read(db, failure);
    archive_free(&archive);
    return !outdated;
}

/* A damaged page is the fault of the game that needs it. Any other failure stops the work. */
static void verify_game(Db *db, GameNumber number, const Digest *head, Verdict *out, Fault *fault)
{
    Fault failure = {0};
    if (!try_game(db, number, head, false, out, &failure))
        try_game(db, number, head, true, out, &failure);
    if (failure.code && failure.code != FAULT_DAMAGED)
        *fault = failure;
    else if (failure.code && !out->is_damaged)
        out->audit.problem = failure;
    out->is_damaged |= failure.code != FAULT_NONE;
}

/* These three need the lock. */

static void stop(Verifier *verifier, const Fault *fault)
{
    verifier->ended = true;
    if (fault->code && !verifier->fault.code)
        verifier->fault = *fault;
    pthread_cond_broadcast(&verifier->has_room);
}

static GameNumber take_game(Verifier *verifier, Db *db, char id[ID_SIZE])
{
    while (!verifier->ended && verifier->taken - verifier->reported == RING_SIZE)
        pthread_cond_wait(&verifier->has_room, &verifier->lock);
    if (verifier->ended)
        return 0;
    Fault fault = {0};
    db_begin_read(db);
    verifier->last_taken = games_next(db, verifier->last_taken, id);
    /* Damage here can only have cost the id. */
    if ((!db_end_read(db, &fault) && fault.code != FAULT_DAMAGED) || !verifier->last_taken)
        stop(verifier, &fault);
    return verifier->ended ? 0 : verifier->last_taken;
}

static void report_ready(Verifier *verifier)
{
    while (verifier->ring[verifier->reported % RING_SIZE].ready) {
        verifier->ring[verifier->reported % RING_SIZE].ready = false;
        verifier->visit(&verifier->ring[verifier->reported % RING_SIZE].verdict, verifier->context);
        progress_show(&verifier->progress, ++verifier->reported);
    }
    pthread_cond_broadcast(&verifier->has_room);
}

static void *verify_games(void *context)
{
    Verifier *verifier = context;
    Fault fault = {0};
    Db *db = db_open_reader(verifier->path, &fault);
    char id[ID_SIZE];
    pthread_mutex_lock(&verifier->lock);
    for (GameNumber number; !fault.code && (number = take_game(verifier, db, id));) {
        int64_t place = verifier->taken++ % RING_SIZE;
        Verdict *verdict = &verifier->ring[place].verdict;
        pthread_mutex_unlock(&verifier->lock);
        verify_game(db, number, verifier->head, verdict, &fault);
        if (*id)
            text_copy(verdict->game, ID_SIZE, id);
        pthread_mutex_lock(&verifier->lock);
        verifier->ring[place].ready = !fault.code;
        report_ready(verifier);
    }
    stop(verifier, &fault);
    pthread_mutex_unlock(&verifier->lock);
    db_close(db);
    return NULL;
}

bool verify_database(const char *path, const Digest *head, VerdictVisitor *visit, void *context, Fault *fault)
{
    Db *db = db_open_reader(path, fault);
    if (!db)
        return false;
    Verifier *verifier = g_new0(Verifier, 1);
    *verifier = (Verifier){path,
                           head,
                           visit,
                           context,
                           PTHREAD_MUTEX_INITIALIZER,
                           PTHREAD_COND_INITIALIZER,
                           .progress = progress_begin("games", games_count(db))};
    pthread_t threads[MAX_THREADS];
    int count = MIN(thread_core_count(), MAX_THREADS);
    for (int i = 0; i < count; i++)
        threads[i] = thread_start("verify", verify_games, verifier);
    db_check_integrity(db, fault);
    db_close(db);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    progress_clear(&verifier->progress);
    if (verifier->fault.code)
        *fault = verifier->fault;
    g_free(verifier);
    return !fault->code;
}
