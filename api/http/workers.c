#include "api/http/workers.h"

#include "api/http/fair_queue.h"
#include "api/http/middleware.h"
#include "api/request/limits.h"
#include "system/threads.h"

#include <time.h>

enum { WORKERS = 2 };

typedef struct {
    Workers *pool;
    Db *db;
    pthread_t thread;
} Worker;

struct Workers {
    bool low_priority;
    Mailbox *mailbox;
    Worker threads[WORKERS];
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t arrived;
    FairQueue queue;
    bool stopping;
};

static Request *await_work(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    while (!workers->queue.length && !workers->stopping)
        pthread_cond_wait(&workers->arrived, &workers->lock);
    Request *request = fair_queue_take(&workers->queue);
    pthread_mutex_unlock(&workers->lock);
    return request;
}

static double thread_cpu_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* CPU time is checked here, not on queueing, or an address could exceed its limit by all that it had queued.
 * A request whose write is committed is never refused. */
static void serve(Request *request, Db *db)
{
    Pool pool = request->pool;
    if (!request->has_written && !limits_admit_work(request, pool))
        return;
    double before = thread_cpu_seconds();
    run_handler(request, request->next_handler, db);
    limits_count_work(request, pool, thread_cpu_seconds() - before);
}

static void *work(void *context)
{
    Worker *worker = context;
    if (worker->pool->low_priority)
        thread_lower_priority();
    for (Request *request; (request = await_work(worker->pool));) {
        serve(request, worker->db);
        mailbox_post(worker->pool->mailbox, request);
    }
    return NULL;
}

Workers *workers_start(const char *database, bool low_priority, Mailbox *mailbox, Fault *fault)
{
    Workers *workers = g_malloc0(sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->arrived, NULL);
    workers->low_priority = low_priority;
    workers->mailbox = mailbox;
    fair_queue_open(&workers->queue);
    for (Worker *worker = workers->threads; worker < workers->threads + WORKERS; worker++) {
        worker->pool = workers;
        worker->db = db_open_reader(database, fault);
        if (!worker->db) {
            workers_stop(workers);
            return NULL;
        }
        worker->thread = thread_start("worker", work, worker);
    }
    return workers;
}

void workers_stop(Workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->arrived);
    pthread_mutex_unlock(&workers->lock);
    for (int i = 0; i < WORKERS && workers->threads[i].db; i++) {
        pthread_join(workers->threads[i].thread, NULL);
        db_close(workers->threads[i].db);
    }
    pthread_cond_destroy(&workers->arrived);
    pthread_mutex_destroy(&workers->lock);
    g_free(workers);
}

static void refuse(Workers *workers, Request *request)
{
    fail(&request->fault, FAULT_UNAVAILABLE, MESSAGE("server_busy"));
    mailbox_post(workers->mailbox, request);
}

void workers_refuse_queued(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    for (Request *request; (request = fair_queue_take(&workers->queue));)
        refuse(workers, request);
    pthread_mutex_unlock(&workers->lock);
}

void workers_submit(Workers *workers, Request *request)
{
    pthread_mutex_lock(&workers->lock);
    if (fair_queue_add(&workers->queue, request))
        pthread_cond_signal(&workers->arrived);
    else
        refuse(workers, request);
    pthread_mutex_unlock(&workers->lock);
}
