#include "db/store/job.h"

#include "base/memory.h"
#include "system/clock.h"
#include "system/logging.h"
#include "system/threads.h"

#include <stdlib.h>

struct JobThread {
    const Job *job;
    JobContext context;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t roused;
    bool woken, stopping;
};

static void rouse(JobThread *background, bool *reason)
{
    pthread_mutex_lock(&background->lock);
    *reason = true;
    pthread_cond_signal(&background->roused);
    pthread_mutex_unlock(&background->lock);
}

void job_wake(JobThread *background)
{
    rouse(background, &background->woken);
}

static void wake_on_commit(const Changes *changes, void *context)
{
    JobThread *background = context;
    if (background->job->is_woken_by(changes))
        job_wake(background);
}

/* False once it is time to stop. */
static bool rest(JobThread *background, Millis length)
{
    struct timespec until = steady_deadline(length);
    pthread_mutex_lock(&background->lock);
    while (length && !background->woken && !background->stopping &&
           pthread_cond_timedwait(&background->roused, &background->lock, &until) == 0)
        continue;
    background->woken = false;
    bool goes_on = !background->stopping;
    pthread_mutex_unlock(&background->lock);
    return goes_on;
}

static void *do_rounds(void *context)
{
    JobThread *background = context;
    const Job *job = background->job;
    if (job->low_priority)
        thread_lower_priority();
    while (rest(background, job->run(&background->context)))
        continue;
    if (job->finish)
        job->finish(&background->context);
    return NULL;
}

JobThread *job_start(const Job *job, Store *store, void *settings, Fault *fault)
{
    Db *db = db_open_reader(store_path(store), fault);
    if (!db)
        return NULL;
    JobThread *background = g_malloc0(sizeof *background);
    background->job = job;
    background->context = (JobContext){store, db, settings, g_malloc0(job->state_size)};
    condition_init(&background->roused);
    pthread_mutex_init(&background->lock, NULL);
    if (job->is_woken_by)
        store_subscribe(store, wake_on_commit, background);
    background->thread = thread_start(job->name, do_rounds, background);
    return background;
}

void job_stop(JobThread *background)
{
    rouse(background, &background->stopping);
    pthread_join(background->thread, NULL);
    store_unsubscribe(background->context.store, background);
    db_close(background->context.db);
    pthread_cond_destroy(&background->roused);
    pthread_mutex_destroy(&background->lock);
    g_free(background->context.state);
    g_free(background);
}

bool job_end_read(const JobContext *context)
{
    Fault fault = {0};
    if (!db_end_read(context->db, &fault))
        logging_say("error", "read_failed", "%s", fault_text(&fault).text);
    return !fault.code;
}
