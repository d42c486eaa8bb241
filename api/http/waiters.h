/* The registry of long polls and streams. A waiter is added before the HTTP thread next reads its mailbox, so
 * it misses no commit after its last read. */
#pragma once

#include "api/http/address_count.h"
#include "api/request/request.h"

typedef TAILQ_HEAD(WakeQueue, Request) WakeQueue;

typedef struct {
    GHashTable *by_topic; /* from a topic to the list of its waiters */
    WakeQueue to_wake;
    WakeQueue catching_up; /* streams that are catching up, which costs far more than an update does */
    int count;
    GHashTable *by_address;
    int hangup_epoll_fd; /* an epoll of their sockets: libmicrohttpd does not watch a suspended one */
} Waiters;

/* False, with errno set, on failure. Close them either way. */
bool waiters_open(Waiters *waiters);
void waiters_close(Waiters *waiters);

/* Subscribes the request to its `topic`, unless it is already, or refuses if there are too many. */
bool waiters_add(Waiters *waiters, Request *request);

/* Does nothing to a request that is not a waiter. */
void waiters_remove(Waiters *waiters, Request *request);

/* These queue the waiters concerned in `to_wake`, and note the update or the hang-up in each request. */
void waiters_notify(Waiters *waiters, const Update *update);
void waiters_queue_hung_up(Waiters *waiters);
void waiters_queue_due(Waiters *waiters, Millis now);

/* Queues a stream that has more to send in `catching_up`. */
void waiters_add_catching_up(Waiters *waiters, Request *request);

/* Removes the first of a queue; null if it is empty. */
Request *waiters_next(WakeQueue *queue);
