#include "api/http/waiters.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

/* A player's stream that falls this far behind is ended. Its client then reconnects, and fetches its games
 * again. */
enum { MAX_UNSENT_UPDATES = 1024 };

typedef LIST_HEAD(, Request) WaiterList;

bool waiters_open(Waiters *waiters)
{
    waiters->by_topic = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    TAILQ_INIT(&waiters->to_wake);
    TAILQ_INIT(&waiters->catching_up);
    waiters->by_address = g_hash_table_new(NULL, NULL);
    waiters->hangup_epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    return waiters->hangup_epoll_fd >= 0;
}

void waiters_close(Waiters *waiters)
{
    close(waiters->hangup_epoll_fd);
    g_hash_table_unref(waiters->by_topic);
    g_hash_table_unref(waiters->by_address);
}

static WaiterList *list_of(const Waiters *waiters, Topic topic)
{
    return g_hash_table_lookup(waiters->by_topic, GSIZE_TO_POINTER(topic));
}

static bool refuse(Request *request, FaultCode code, Message message)
{
    request->answer.retry_seconds = 5;
    return fail(&request->fault, code, message);
}

bool waiters_add(Waiters *waiters, Request *request)
{
    const ApiSettings *settings = &request->services->settings;
    if (request->subscribed_to)
        return true;
    if (!settings->no_rate_limit && waiters->count < settings->max_waiters &&
        address_count(waiters->by_address, request->client) >= settings->max_waiters_per_address)
        return refuse(request, FAULT_RATE_LIMITED, MESSAGE("too_many_waiters_of_address"));
    /* The kernel has a limit of its own on the sockets that are watched. */
    struct epoll_event hangup = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = request}};
    if (waiters->count >= settings->max_waiters ||
        epoll_ctl(waiters->hangup_epoll_fd, EPOLL_CTL_ADD, request->socket, &hangup) != 0)
        return refuse(request, FAULT_UNAVAILABLE, MESSAGE("too_many_waiters"));
    request->subscribed_to = request->topic;
    WaiterList *list = list_of(waiters, request->topic);
    if (!list)
        g_hash_table_insert(waiters->by_topic, GSIZE_TO_POINTER(request->topic),
                            list = g_new0(WaiterList, 1));
    LIST_INSERT_HEAD(list, request, in_topic);
    waiters->count++;
    address_count_add(waiters->by_address, request->client, 1);
    return true;
}

static void enqueue(WakeQueue *queue, Request *request)
{
    if (request->wake_queue)
        return;
    TAILQ_INSERT_TAIL(queue, request, in_wake_queue);
    request->wake_queue = queue;
}

static void dequeue(Request *request)
{
    if (request->wake_queue)
        TAILQ_REMOVE(request->wake_queue, request, in_wake_queue);
    request->wake_queue = NULL;
}

void waiters_add_catching_up(Waiters *waiters, Request *request)
{
    request->has_updates = true;
    enqueue(&waiters->catching_up, request);
}

Request *waiters_next(WakeQueue *queue)
{
    Request *first = TAILQ_FIRST(queue);
    if (first)
        dequeue(first);
    return first;
}

void waiters_remove(Waiters *waiters, Request *request)
{
    if (!request->subscribed_to)
        return;
    /* epoll drops a closed socket by itself. An open one left in it would point to freed memory. */
    if (epoll_ctl(waiters->hangup_epoll_fd, EPOLL_CTL_DEL, request->socket, NULL) != 0)
        g_assert(errno == EBADF || errno == ENOENT);
    dequeue(request);
    LIST_REMOVE(request, in_topic);
    if (LIST_EMPTY(list_of(waiters, request->subscribed_to)))
        g_hash_table_remove(waiters->by_topic, GSIZE_TO_POINTER(request->subscribed_to));
    waiters->count--;
    address_count_add(waiters->by_address, request->client, -1);
}

static void keep_update(Request *request, const Update *update)
{
    GArray *updates = request->updates = request->updates ? request->updates : updates_new();
    for (guint i = 0; i < updates->len; i++) {
        Update *kept = &g_array_index(updates, Update, i);
        if (kept->game == update->game && !kept->chat_seq == !update->chat_seq) {
            *kept = *update;
            return;
        }
    }
    if (updates->len < MAX_UNSENT_UPDATES)
        g_array_append_vals(updates, update, 1);
    else
        request->must_not_wait = true;
}

/* A waiter that is on a worker or the writer must not be touched. It is about to read the game anyway. */
static bool is_on_http_thread(const Request *request)
{
    return request->phase >= PHASE_WAITING;
}

void waiters_notify(Waiters *waiters, const Update *update)
{
    WaiterList *list = list_of(waiters, update->topic);
    for (Request *request = list ? LIST_FIRST(list) : NULL; request; request = LIST_NEXT(request, in_topic)) {
        if (!is_on_http_thread(request))
            continue;
        request->has_updates = true;
        if (update->topic < 0)
            keep_update(request, update);
        enqueue(&waiters->to_wake, request);
    }
}

void waiters_queue_hung_up(Waiters *waiters)
{
    struct epoll_event hangups[64];
    /* Hang-ups that an interrupted call misses are still there for the next. */
    int count = epoll_wait(waiters->hangup_epoll_fd, hangups, COUNT_OF(hangups), 0);
    for (int i = 0; i < count; i++) {
        Request *request = hangups[i].data.ptr;
        if (!is_on_http_thread(request))
            continue;
        request->must_not_wait = true;
        enqueue(&waiters->to_wake, request);
    }
}

void waiters_queue_due(Waiters *waiters, Millis now)
{
    Request *request;
    GHashTableIter topics;
    g_hash_table_iter_init(&topics, waiters->by_topic);
    for (void *list; g_hash_table_iter_next(&topics, NULL, &list);)
        LIST_FOREACH (request, (WaiterList *)list, in_topic)
            if (is_on_http_thread(request) && request->wait_until <= now)
                enqueue(&waiters->to_wake, request);
}
