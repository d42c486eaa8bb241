#include "api/http/waiters.h"

#include "api/http/flow.h"
#include "api/http/intake.h"
#include "api/http/server.h"
#include "engine/base/memory.h"

#include <sys/epoll.h>
#include <unistd.h>

void waiters_open(Waiters *waiters)
{
    waiters->hangups = epoll_create1(EPOLL_CLOEXEC);
}

void waiters_close(Waiters *waiters)
{
    close(waiters->hangups);
}

static bool enrol(Request *request, GameNumber game, Millis wake_at)
{
    Waiters *waiters = &request->api->waiters;
    request->waiter.wake_at = wake_at;
    if (request->waiter.game)
        return true;
    if (waiters->count >= request->api->settings.max_waiters) {
        request->fault.retry_seconds = 5;
        return fail(
            &request->fault, FAULT_UNAVAILABLE,
            "The server has as many streams and long polls open as it allows. Poll without `wait` for now.");
    }
    request->waiter.game = game;
    LIST_INSERT_HEAD(&waiters->by_game[game % WAITER_BUCKETS], request, waiter.of_game);
    waiters->count++;
    struct epoll_event hangup = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = request}};
    epoll_ctl(waiters->hangups, EPOLL_CTL_ADD, intake_socket(request->connection), &hangup);
    return true;
}

void waiters_remove(Waiters *waiters, Request *request)
{
    if (!request->waiter.game)
        return;
    epoll_ctl(waiters->hangups, EPOLL_CTL_DEL, intake_socket(request->connection), NULL);
    LIST_REMOVE(request, waiter.of_game);
    waiters->count--;
}

static Millis end_of_wait(const Request *request, int seconds)
{
    return request->began_micros / 1000 + seconds * SECOND;
}

bool request_may_wait(const Request *request, int seconds)
{
    return !request->api->stopping && !request->waiter.hung_up &&
           steady_clock() < end_of_wait(request, seconds);
}

bool request_wait(Request *request, GameNumber game, int seconds)
{
    request->then = THEN_WAIT;
    return enrol(request, game, end_of_wait(request, seconds));
}

bool answer_stream(Request *request, GameNumber game, Step *step)
{
    if (!enrol(request, game, steady_clock() + request->api->settings.heartbeat_seconds * SECOND))
        return false;
    request->step = step;
    request->waiter.has_news = true;
    request->answer.streams = true;
    answer_header(request, "X-Accel-Buffering", "no"); /* or nginx would hold the events back */
    buffer_add_text(&request->answer.body, ": open\n\n");
    return answer_as(request, "text/event-stream");
}

void waiters_wake_game(Waiters *waiters, GameNumber game)
{
    for (Request *request = LIST_FIRST(&waiters->by_game[game % WAITER_BUCKETS]); request;
         request = LIST_NEXT(request, waiter.of_game)) {
        if (request->waiter.game != game)
            continue;
        request->waiter.has_news = true;
        if (request->waiter.parked)
            flow_wake(request);
    }
}

void waiters_wake_due(Waiters *waiters, Millis now)
{
    for (int i = 0; waiters->count && i < WAITER_BUCKETS; i++)
        for (Request *request = LIST_FIRST(&waiters->by_game[i]); request;
             request = LIST_NEXT(request, waiter.of_game))
            if (request->waiter.parked && request->waiter.wake_at <= now)
                flow_wake(request);
}

void waiters_drop_hung_up(Waiters *waiters)
{
    struct epoll_event hangups[64];
    int count = epoll_wait(waiters->hangups, hangups, COUNT_OF(hangups), 0);
    for (int i = 0; i < count; i++) {
        Request *request = hangups[i].data.ptr;
        request->waiter.hung_up = true;
        if (request->waiter.parked)
            flow_wake(request);
    }
}
