#include "api/http/server.h"

#include "api/http/flow.h"
#include "api/http/intake.h"
#include "api/logging.h"
#include "engine/base/memory.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    CONNECTION_MEMORY = 16 * 1024, /* held by each connection, even idle; headers must fit in it */
    SPARE_FILES = 128,             /* for the database, webhooks and the like */
    MOVERS_CONNECTIONS = 4096,     /* beyond those of waiters */
    RETURNS_A_TURN = 8,
    TICK_MILLIS = 100,
    GRACE_MILLIS = 3000, /* for clients to finish sending and reading, once we stop */
};

int64_t steady_micros(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

Millis steady_clock(void)
{
    return steady_micros() / 1000;
}

static void ring_and_unlock(Mailbox *mailbox)
{
    bool silent = !mailbox->rung;
    mailbox->rung = true;
    if (silent)
        eventfd_write(mailbox->bell, 1);
    pthread_mutex_unlock(&mailbox->lock);
}

void server_hand_back(Request *request)
{
    Mailbox *mailbox = &request->api->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    STAILQ_INSERT_TAIL(&mailbox->requests, request, in_queue);
    ring_and_unlock(mailbox);
}

static void mail_changes(const Changes *changes, void *context)
{
    Mailbox *mailbox = context;
    pthread_mutex_lock(&mailbox->lock);
    buffer_add(&mailbox->changed_games, changes->games, (size_t)changes->count * sizeof *changes->games);
    ring_and_unlock(mailbox);
}

static void begin_stopping(Api *api)
{
    api->stopping = true;
    close(MHD_quiesce_daemon(api->daemon));
    waiters_wake_due(&api->waiters, NEVER);
}

static void read_mail(Api *api)
{
    Mailbox *mailbox = &api->mailbox;
    eventfd_t rings;
    pthread_mutex_lock(&mailbox->lock);
    eventfd_read(mailbox->bell, &rings);
    mailbox->rung = false;
    STAILQ_CONCAT(&api->returned, &mailbox->requests);
    Buffer changed = mailbox->changed_games;
    mailbox->changed_games = (Buffer){0};
    bool stop = mailbox->stop;
    pthread_mutex_unlock(&mailbox->lock);

    const GameNumber *games = (const GameNumber *)changed.bytes;
    for (size_t i = 0; i < changed.size / sizeof *games; i++)
        waiters_wake_game(&api->waiters, games[i]);
    buffer_free(&changed);
    if (stop && !api->stopping)
        begin_stopping(api);
}

/* A few at a time, so that new requests reach the writer while the rest of its last batch is answered. */
static void take_back_some(Api *api)
{
    for (int count = 0; count < RETURNS_A_TURN && !STAILQ_EMPTY(&api->returned); count++) {
        Request *request = STAILQ_FIRST(&api->returned);
        STAILQ_REMOVE_HEAD(&api->returned, in_queue);
        flow_take_back(request);
    }
}

static void submit_writes(Api *api)
{
    if (api->writes)
        store_submit(api->store, api->writes);
    api->writes = NULL;
    api->writes_end = &api->writes;
}

/* libmicrohttpd's own epoll thread stalls when exactly 128 or 256 events are ready, so we run the loop.
 * Whatever resumes a connection comes before MHD_run, since nothing else would wake it. */
static void turn_loop(Api *api, Millis *next_tick)
{
    enum { DAEMON, MAIL, HANGUPS, SOURCES };
    struct pollfd sources[SOURCES] = {
        [DAEMON] = {MHD_get_daemon_info(api->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN},
        [MAIL] = {api->mailbox.bell, POLLIN},
        [HANGUPS] = {api->waiters.hangups, POLLIN},
    };
    MHD_UNSIGNED_LONG_LONG timeout;
    if (MHD_get_timeout(api->daemon, &timeout) != MHD_YES || timeout > TICK_MILLIS)
        timeout = TICK_MILLIS;
    poll(sources, SOURCES, STAILQ_EMPTY(&api->returned) ? (int)timeout : 0);
    if (sources[MAIL].revents)
        read_mail(api);
    take_back_some(api);
    if (sources[HANGUPS].revents)
        waiters_drop_hung_up(&api->waiters);
    Millis now = steady_clock();
    if (now >= *next_tick) {
        *next_tick = now + TICK_MILLIS;
        waiters_wake_due(&api->waiters, now);
        intake_drop_overdue(api, now);
        logging_flush(&api->log_lines);
    }
    MHD_run(api->daemon);
    submit_writes(api);
}

/* MHD_stop_daemon aborts while any connection is suspended, so those are waited for without limit. */
static void *serve(void *context)
{
    Api *api = context;
    pthread_setname_np(pthread_self(), "http");
    Millis next_tick = 0;
    while (!api->stopping)
        turn_loop(api, &next_tick);
    Millis give_up_at = steady_clock() + GRACE_MILLIS;
    do
        turn_loop(api, &next_tick);
    while (api->request_count && steady_clock() < give_up_at);
    while (api->suspended_count) {
        workers_refuse_queued(api->quick_workers);
        workers_refuse_queued(api->heavy_workers);
        turn_loop(api, &next_tick);
    }
    MHD_stop_daemon(api->daemon);
    logging_flush(&api->log_lines);
    return NULL;
}

/* Clients beyond the connection limit hang, so waiters are kept well below it: players can still move. */
static unsigned allow_connections(ApiSettings *settings)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);
    rlim_t wanted = (rlim_t)settings->max_waiters + MOVERS_CONNECTIONS;
    if (files.rlim_cur >= wanted + SPARE_FILES)
        return (unsigned)wanted;
    rlim_t possible = files.rlim_cur / 2 > SPARE_FILES ? files.rlim_cur - SPARE_FILES : files.rlim_cur / 2;
    if ((rlim_t)settings->max_waiters > possible * 3 / 4) {
        settings->max_waiters = (int)(possible * 3 / 4);
        logging_say("warn", "file_limit", "The limit on open files allows fewer waiters than --max-waiters.");
    }
    return (unsigned)possible;
}

static bool start_daemon(Api *api, int listener, Fault *fault)
{
    unsigned connections = allow_connections(&api->settings);
    /* clang-format off */
    api->daemon = MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, intake_receive, api,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connections,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_MEMORY,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)api->settings.idle_seconds,
        MHD_OPTION_UNESCAPE_CALLBACK, intake_keep_escaped, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, intake_complete, api,
        MHD_OPTION_NOTIFY_CONNECTION, intake_track_connection, api,
        MHD_OPTION_END);
    /* clang-format on */
    return api->daemon || fail(fault, FAULT_UNAVAILABLE, "libmicrohttpd would not start.");
}

static void release(Api *api)
{
    workers_stop(api->quick_workers);
    workers_stop(api->heavy_workers);
    db_close(api->db);
    waiters_close(&api->waiters);
    close(api->mailbox.bell);
    pthread_mutex_destroy(&api->mailbox.lock);
    buffer_free(&api->mailbox.changed_games);
    buffer_free(&api->log_lines);
    free(api->limits);
    free(api->metrics);
    view_cache_free(api->views);
    free(api);
}

Api *api_start(Store *store, int listener, const ApiSettings *settings, Fault *fault)
{
    Api *api = allocate_zeroed(sizeof *api);
    api->settings = *settings;
    api->store = store;
    api->writes_end = &api->writes;
    api->limits = limits_new();
    api->metrics = metrics_new();
    api->views = view_cache_new(store);
    api->mailbox.bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&api->mailbox.lock, NULL);
    STAILQ_INIT(&api->mailbox.requests);
    STAILQ_INIT(&api->returned);
    waiters_open(&api->waiters);
    api->db = db_open_reader(store_path(store), fault);
    api->quick_workers = api->db ? workers_start(store_path(store), fault) : NULL;
    api->heavy_workers = api->quick_workers ? workers_start(store_path(store), fault) : NULL;
    if (!api->heavy_workers || !start_daemon(api, listener, fault)) {
        release(api);
        return NULL;
    }
    store_subscribe(store, mail_changes, &api->mailbox);
    if (pthread_create(&api->thread, NULL, serve, api) != 0)
        abort();
    return api;
}

void api_stop(Api *api)
{
    pthread_mutex_lock(&api->mailbox.lock);
    api->mailbox.stop = true;
    ring_and_unlock(&api->mailbox);
    pthread_join(api->thread, NULL);
    store_unsubscribe(api->store, &api->mailbox);
    release(api);
}
