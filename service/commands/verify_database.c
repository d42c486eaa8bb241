/* Each thread has a connection of its own, and takes the next game whenever it is free. Verdicts wait in a
 * ring until all earlier ones have been told, so neither the order nor the memory depends on the games'
 * lengths. */
#include "service/commands/verify_database.h"

#include "base/memory.h"
#include "db/games/archives.h"
#include "db/games/derived.h"
#include "service/cli/archive_files.h"
#include "service/cli/progress.h"
#include "system/threads.h"

#include <stdlib.h>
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
    int64_t taken, told; /* counts of games */
    bool ended;
    Fault fault; /* what has stopped the work, if anything has */
    Progress progress;
    struct {
        bool ready;
        Verdict verdict;
    } ring[RING_SIZE];
} Job;

/* A hash proves something only about a log that is sound up to it and beyond. */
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

/* The audit comes between two readings, so that a running server's write-ahead log is not held back. If the
 * game is played on meanwhile, what is derived no longer compares: then this returns false, and can be asked
 * to do it all in one. `failure` gets any error of the readings. */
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
    bool sound = !out->is_damaged && !failure->code, outdated = sound && log_has_grown(db, number, &archive);
    if (sound && !outdated)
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

static void stop(Job *job, const Fault *fault)
{
    job->ended = true;
    if (fault->code && !job->fault.code)
        job->fault = *fault;
    pthread_cond_broadcast(&job->has_room);
}

static GameNumber take_game(Job *job, Db *db, char id[ID_SIZE])
{
    while (!job->ended && job->taken - job->told == RING_SIZE)
        pthread_cond_wait(&job->has_room, &job->lock);
    if (job->ended)
        return 0;
    Fault fault = {0};
    db_begin_read(db);
    job->last_taken = games_next(db, job->last_taken, id);
    /* Damage here can only have cost the id. */
    if ((!db_end_read(db, &fault) && fault.code != FAULT_DAMAGED) || !job->last_taken)
        stop(job, &fault);
    return job->ended ? 0 : job->last_taken;
}

static void tell_what_is_ready(Job *job)
{
    while (job->ring[job->told % RING_SIZE].ready) {
        job->ring[job->told % RING_SIZE].ready = false;
        job->visit(&job->ring[job->told % RING_SIZE].verdict, job->context);
        progress_show(&job->progress, ++job->told);
    }
    pthread_cond_broadcast(&job->has_room);
}

static void *verify_games(void *context)
{
    Job *job = context;
    Fault fault = {0};
    Db *db = db_open_reader(job->path, &fault);
    char id[ID_SIZE];
    pthread_mutex_lock(&job->lock);
    for (GameNumber number; !fault.code && (number = take_game(job, db, id));) {
        int64_t place = job->taken++ % RING_SIZE;
        Verdict *verdict = &job->ring[place].verdict;
        pthread_mutex_unlock(&job->lock);
        verify_game(db, number, job->head, verdict, &fault);
        if (*id)
            text_copy(verdict->game, ID_SIZE, id);
        pthread_mutex_lock(&job->lock);
        job->ring[place].ready = !fault.code;
        tell_what_is_ready(job);
    }
    stop(job, &fault);
    pthread_mutex_unlock(&job->lock);
    db_close(db);
    return NULL;
}

bool verify_database(const char *path, const Digest *head, VerdictVisitor *visit, void *context, Fault *fault)
{
    Db *db = db_open_reader(path, fault);
    if (!db)
        return false;
    Job *job = g_malloc0(sizeof *job);
    *job = (Job){path,
                 head,
                 visit,
                 context,
                 PTHREAD_MUTEX_INITIALIZER,
                 PTHREAD_COND_INITIALIZER,
                 .progress = progress_begin("games", games_count(db))};
    pthread_t threads[MAX_THREADS];
    int count = thread_core_count() < MAX_THREADS ? thread_core_count() : MAX_THREADS;
    for (int i = 0; i < count; i++)
        threads[i] = thread_start("verify", verify_games, job);
    db_check_integrity(db, fault);
    db_close(db);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    progress_clear(&job->progress);
    if (job->fault.code)
        *fault = job->fault;
    g_free(job);
    return !fault->code;
}
