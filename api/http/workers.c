#include "api/http/workers.h"

#include "api/http/fair_queue.h"
#include "api/http/steps.h"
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
    bool give_way;
    HandBack *hand_back;
    Worker each[WORKERS];
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t arrived;
    FairQueue queue;
    bool stopping;
};

static Exchange *await_work(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    while (!workers->queue.length && !workers->stopping)
        pthread_cond_wait(&workers->arrived, &workers->lock);
    Exchange *exchange = fair_queue_take(&workers->queue);
    pthread_mutex_unlock(&workers->lock);
    return exchange;
}

static double seconds_worked(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* An address's share is checked here, and not as it queues, or all that it had queued would come on top. What
 * has been stored must not be answered with a refusal. */
static void serve(Exchange *exchange, Db *db)
{
    Lane lane = exchange->course.lane;
    if (!exchange->has_written && !limits_admit_work(&exchange->request, lane))
        return;
    double before = seconds_worked();
    steps_run(exchange, exchange->course.step, db);
    limits_count_work(&exchange->request, lane, seconds_worked() - before);
}

static void *work(void *context)
{
    Worker *worker = context;
    if (worker->all->give_way)
        thread_give_way();
    for (Exchange *exchange; (exchange = await_work(worker->all));) {
        serve(exchange, worker->db);
        worker->all->hand_back(exchange);
    }
    return NULL;
}

Workers *workers_start(const char *database, bool give_way, HandBack *hand_back, Fault *fault)
{
    Workers *workers = allocate_zeroed(sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->arrived, NULL);
    workers->give_way = give_way;
    workers->hand_back = hand_back;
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
    free(workers);
}

static void refuse(Workers *workers, Exchange *exchange)
{
    fail(&exchange->request.fault, FAULT_UNAVAILABLE, "The server is busy. Try again shortly.");
    workers->hand_back(exchange);
}

void workers_refuse_queued(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    for (Exchange *exchange; (exchange = fair_queue_take(&workers->queue));)
        refuse(workers, exchange);
    pthread_mutex_unlock(&workers->lock);
}

void workers_submit(Workers *workers, Exchange *exchange)
{
    pthread_mutex_lock(&workers->lock);
    if (fair_queue_add(&workers->queue, exchange))
        pthread_cond_signal(&workers->arrived);
    else
        refuse(workers, exchange);
    pthread_mutex_unlock(&workers->lock);
}
