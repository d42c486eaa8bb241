#include "api/http/workers.h"

#include "api/http/flow.h"
#include "api/http/server.h"
#include "engine/base/memory.h"

#include <stdlib.h>

enum { WORKERS = 2, LONGEST_QUEUE = 1024 };

typedef struct {
    Workers *all;
    Db *db;
    pthread_t thread;
} Worker;

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t arrived;
    struct RequestQueue queue;
    int queued;
    bool stopping;
    Worker each[WORKERS];
};

static Request *take_first(Workers *workers)
{
    Request *request = STAILQ_FIRST(&workers->queue);
    if (request) {
        STAILQ_REMOVE_HEAD(&workers->queue, in_queue);
        workers->queued--;
    }
    return request;
}

static Request *await_request(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    while (!workers->queued && !workers->stopping)
        pthread_cond_wait(&workers->arrived, &workers->lock);
    Request *request = take_first(workers);
    pthread_mutex_unlock(&workers->lock);
    return request;
}

static void *work(void *context)
{
    Worker *worker = context;
    pthread_setname_np(pthread_self(), "worker");
    for (Request *request; (request = await_request(worker->all));) {
        flow_run_step(request, worker->db);
        server_hand_back(request);
    }
    return NULL;
}

Workers *workers_start(const char *database, Fault *fault)
{
    Workers *workers = allocate_zeroed(sizeof *workers);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->arrived, NULL);
    STAILQ_INIT(&workers->queue);
    for (Worker *worker = workers->each; worker < workers->each + WORKERS; worker++) {
        worker->all = workers;
        worker->db = db_open_reader(database, fault);
        if (!worker->db) {
            workers_stop(workers);
            return NULL;
        }
        if (pthread_create(&worker->thread, NULL, work, worker) != 0)
            abort();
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

static void refuse(Request *request)
{
    fail(&request->fault, FAULT_UNAVAILABLE, "The server is busy. Try again shortly.");
    server_hand_back(request);
}

void workers_refuse_queued(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    for (Request *request; (request = take_first(workers));)
        refuse(request);
    pthread_mutex_unlock(&workers->lock);
}

void workers_submit(Workers *workers, Request *request)
{
    pthread_mutex_lock(&workers->lock);
    if (workers->queued < LONGEST_QUEUE) {
        STAILQ_INSERT_TAIL(&workers->queue, request, in_queue);
        workers->queued++;
        pthread_cond_signal(&workers->arrived);
    } else {
        refuse(request);
    }
    pthread_mutex_unlock(&workers->lock);
}
