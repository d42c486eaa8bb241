#include "api/http/workers.h"

#include "api/http/fair_queue.h"
#include "api/http/middleware.h"
#include "api/request/route.h"
#include "base/memory.h"
#include "system/threads.h"

#include <stdlib.h>
#include <time.h>

enum { WORKERS = 2 };

typedef struct {
    Workers *all;
    Db *db;
    pthread_t thread;
} Worker;

struct Workers {
    bool low_priority;
    ReturnRequest *return_request;
    Worker each[WORKERS];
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

static double seconds_worked(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* An address's share is checked here, and not as it queues, or all that it had queued would come on top. What
 * has been stored must not be answered with a refusal. */
static void serve(Request *request, Db *db)
{
    Pool pool = request->pool;
    if (!request->has_written && !limits_admit_work(request, pool))
        return;
    double before = seconds_worked();
    run_handler(request, request->handler, db);
    limits_count_work(request, pool, seconds_worked() - before);
}

static void *work(void *context)
{
    Worker *worker = context;
    if (worker->all->low_priority)
        thread_lower_priority();
    for (Request *request; (request = await_work(worker->all));) {
        serve(request, worker->db);
        worker->all->return_request(request);
    }
    return NULL;
}

Workers *workers_start(const char *database, bool low_priority, ReturnRequest *return_request, Fault *fault)
{
    Workers *workers = g_malloc0(sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->arrived, NULL);
    workers->low_priority = low_priority;
    workers->return_request = return_request;
    fair_queue_open(&workers->queue);
    for (Worker *worker = workers->each; worker < workers->each + WORKERS; worker++) {
        worker->all = workers;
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
    for (int i = 0; i < WORKERS && workers->each[i].db; i++) {
        pthread_join(workers->each[i].thread, NULL);
        db_close(workers->each[i].db);
    }
    pthread_cond_destroy(&workers->arrived);
    pthread_mutex_destroy(&workers->lock);
    g_free(workers);
}

static void refuse(Workers *workers, Request *request)
{
    fail(&request->fault, FAULT_UNAVAILABLE, MESSAGE("server_busy"));
    workers->return_request(request);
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
