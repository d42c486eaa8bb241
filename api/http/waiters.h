/* The one registry of long polls and streams. A waiter is enrolled before the HTTP thread next reads
 * its mail, so no commit after the waiter's last read can go unnoticed. */
#pragma once

#include "api/http/census.h"
#include "api/http/exchange.h"

enum { WAITER_BUCKETS = 4096 };

typedef struct {
    LIST_HEAD(, Exchange) by_topic[WAITER_BUCKETS];
    int count;
    Census by_address;
    int hangups; /* an epoll of their sockets: libmicrohttpd does not watch a suspended one */
} Waiters;

void waiters_open(Waiters *waiters);
void waiters_close(Waiters *waiters);

/* Enrols it for the topic of its course, unless it is already, or refuses if there are too many. */
bool waiters_enrol(Waiters *waiters, Exchange *exchange);

/* Does nothing to a request that is not a waiter. */
void waiters_remove(Waiters *waiters, Exchange *exchange);

typedef void Waker(Exchange *exchange);

/* These note the news, or the hanging up, in the course of each waiter concerned, and then wake it. */
void waiters_tell(Waiters *waiters, const Notice *notice, Waker *wake);
void waiters_find_hung_up(Waiters *waiters, Waker *wake);

void waiters_visit(Waiters *waiters, void (*visit)(Exchange *exchange, void *context), void *context);
