/* The one registry of long polls and streams. A waiter is registered before the HTTP thread next reads
 * its mail, so no commit after the waiter's last read can go unnoticed. */
#pragma once

#include "api/request.h"

enum { WAITER_BUCKETS = 4096 };

typedef struct {
    LIST_HEAD(, Request) by_game[WAITER_BUCKETS];
    int count;
    int hangups; /* an epoll of their sockets: libmicrohttpd does not watch a suspended one */
} Waiters;

void waiters_open(Waiters *waiters);
void waiters_close(Waiters *waiters);

/* Does nothing to a request that is not a waiter. */
void waiters_remove(Waiters *waiters, Request *request);

void waiters_wake_game(Waiters *waiters, GameNumber game);
void waiters_wake_due(Waiters *waiters, Millis now);
void waiters_drop_hung_up(Waiters *waiters);
