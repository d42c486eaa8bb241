#include "db/store/job.h"

#include "base/memory.h"
#include "system/clock.h"
#include "system/logging.h"
#include "system/threads.h"

#include <stdlib.h>

struct Background {
    const Chore *chore;
    Round round;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t roused;
    bool woken, stopping;
};

static void rouse(Background *background, bool *reason)
{
    pthread_mutex_lock(&background->lock);
    *reason = true;
    pthread_cond_signal(&background->roused);
    pthread_mutex_unlock(&background->lock);
}

void background_wake(Background *background)
{
    rouse(background, &background->woken);
}

static void notice_commit(const Changes *changes, void *context)
{
    Background *background = context;
    if (background->chore->is_woken_by(changes))
        background_wake(background);
}

/* False once it is time to stop. */
static bool rest(Background *background, Millis length)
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
    Background *background = context;
    const Chore *chore = background->chore;
    if (chore->gives_way)
        thread_give_way();
    while (rest(background, chore->run(&background->round)))
        continue;
    if (chore->finish)
        chore->finish(&background->round);
    return NULL;
}

Background *background_start(const Chore *chore, Store *store, void *settings, Fault *fault)
{
    Db *db = db_open_reader(store_path(store), fault);
    if (!db)
        return NULL;
    Background *background = g_malloc0(sizeof *background);
    background->chore = chore;
    background->round = (Round){store, db, settings, g_malloc0(chore->state_size)};
    condition_init(&background->roused);
    pthread_mutex_init(&background->lock, NULL);
    if (chore->is_woken_by)
        store_subscribe(store, notice_commit, background);
    background->thread = thread_start(chore->name, do_rounds, background);
    return background;
}

void background_stop(Background *background)
{
    rouse(background, &background->stopping);
    pthread_join(background->thread, NULL);
    store_unsubscribe(background->round.store, background);
    db_close(background->round.db);
    pthread_cond_destroy(&background->roused);
    pthread_mutex_destroy(&background->lock);
    g_free(background->round.state);
    g_free(background);
}

bool round_end_reading(const Round *round)
{
    Fault fault = {0};
    if (!db_end_reading(round->db, &fault))
        logging_say("error", "read_failed", "%s", fault_text(&fault).text);
    return !fault.code;
}
