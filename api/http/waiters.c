#include "api/http/waiters.h"

#include "base/memory.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

/* A player's stream that falls this far behind is ended. Its client then reconnects, and fetches afresh. */
enum { MOST_UNREAD_NOTICES = 1024 };

void waiters_open(Waiters *waiters)
{
    TAILQ_INIT(&waiters->line);
    TAILQ_INIT(&waiters->laggards);
    census_open(&waiters->by_address);
    waiters->hangups = epoll_create1(EPOLL_CLOEXEC);
}

void waiters_close(Waiters *waiters)
{
    close(waiters->hangups);
}

static size_t bucket_of(Topic topic)
{
    return (uint64_t)topic % WAITER_BUCKETS;
}

static bool refuse(Request *request, FaultCode code, const char *who)
{
    request->answer.retry_seconds = 5;
    return fail(&request->fault, code,
                "%s has as many streams and long polls open as is allowed. Poll without `wait` for now.",
                who);
}

bool waiters_enrol(Waiters *waiters, Exchange *exchange)
{
    Request *request = &exchange->request;
    const ApiSettings *settings = &request->services->settings;
    if (exchange->enrolled_for)
        return true;
    int *of_address = census_count_of(&waiters->by_address, &request->address);
    if (waiters->count >= settings->max_waiters)
        return refuse(request, FAULT_UNAVAILABLE, "The server");
    if (!settings->no_rate_limit && *of_address >= settings->max_waiters_per_address)
        return refuse(request, FAULT_RATE_LIMITED, "This address");
    exchange->enrolled_for = exchange->course.topic;
    LIST_INSERT_HEAD(&waiters->by_topic[bucket_of(exchange->enrolled_for)], exchange, of_topic);
    waiters->count++;
    ++*of_address;
    struct epoll_event hangup = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = exchange}};
    epoll_ctl(waiters->hangups, EPOLL_CTL_ADD, exchange->socket, &hangup);
    return true;
}

static void join_line(Line *line, Exchange *exchange)
{
    if (exchange->line)
        return;
    TAILQ_INSERT_TAIL(line, exchange, in_line);
    exchange->line = line;
}

static void leave_line(Exchange *exchange)
{
    if (exchange->line)
        TAILQ_REMOVE(exchange->line, exchange, in_line);
    exchange->line = NULL;
}

void waiters_add_laggard(Waiters *waiters, Exchange *exchange)
{
    exchange->course.has_news = true;
    join_line(&waiters->laggards, exchange);
}

Exchange *waiters_next(Line *line)
{
    Exchange *first = TAILQ_FIRST(line);
    if (first)
        leave_line(first);
    return first;
}

void waiters_remove(Waiters *waiters, Exchange *exchange)
{
    if (!exchange->enrolled_for)
        return;
    epoll_ctl(waiters->hangups, EPOLL_CTL_DEL, exchange->socket, NULL);
    leave_line(exchange);
    LIST_REMOVE(exchange, of_topic);
    waiters->count--;
    --*census_count_of(&waiters->by_address, &exchange->request.address);
    free(exchange->course.news.notices);
}

static void keep_notice(Course *course, const Notice *notice)
{
    for (Notice *kept = course->news.notices; kept && kept < course->news.notices + course->news.count;
         kept++) {
        if (kept->game == notice->game && !kept->message == !notice->message) {
            *kept = *notice;
            return;
        }
    }
    if (course->news.count < MOST_UNREAD_NOTICES)
        changes_add(&course->news, *notice);
    else
        course->must_not_wait = true;
}

/* A waiter that a worker or the writer has just now is about to look anyway, and must not be touched. */
static bool is_at_hand(const Exchange *exchange)
{
    return exchange->state >= STATE_WAITING;
}

void waiters_tell(Waiters *waiters, const Notice *notice)
{
    Exchange *exchange;
    LIST_FOREACH (exchange, &waiters->by_topic[bucket_of(notice->topic)], of_topic) {
        if (exchange->enrolled_for != notice->topic || !is_at_hand(exchange))
            continue;
        exchange->course.has_news = true;
        if (notice->topic < 0)
            keep_notice(&exchange->course, notice);
        join_line(&waiters->line, exchange);
    }
}

void waiters_find_hung_up(Waiters *waiters)
{
    struct epoll_event hangups[64];
    int count = epoll_wait(waiters->hangups, hangups, COUNT_OF(hangups), 0);
    for (int i = 0; i < count; i++) {
        Exchange *exchange = hangups[i].data.ptr;
        if (!is_at_hand(exchange))
            continue;
        exchange->course.must_not_wait = true;
        join_line(&waiters->line, exchange);
    }
}

void waiters_find_due(Waiters *waiters, Millis now)
{
    Exchange *exchange;
    for (int i = 0; waiters->count && i < WAITER_BUCKETS; i++)
        LIST_FOREACH (exchange, &waiters->by_topic[i], of_topic)
            if (is_at_hand(exchange) && exchange->course.wait_until <= now)
                join_line(&waiters->line, exchange);
}
