/* The one registry of long polls and streams. A waiter is enrolled before the HTTP thread next reads
 * its mail, so no commit after the waiter's last read can go unnoticed. */
#pragma once

#include "api/http/census.h"
#include "api/http/exchange.h"

enum { WAITER_BUCKETS = 4096 };

typedef TAILQ_HEAD(Line, Exchange) Line;

typedef struct {
    LIST_HEAD(, Exchange) by_topic[WAITER_BUCKETS];
    Line line;     /* those that are to be woken */
    Line laggards; /* streams that are catching up, which costs far more than news does */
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

/* These put the waiters concerned in line to be woken, noting any news or hanging up in their course. */
void waiters_tell(Waiters *waiters, const Notice *notice);
void waiters_find_hung_up(Waiters *waiters);
void waiters_find_due(Waiters *waiters, Millis now);

/* Puts a stream that has more to send behind the other laggards. */
void waiters_add_laggard(Waiters *waiters, Exchange *exchange);

/* Takes the first out of a line; null if it is empty. */
Exchange *waiters_next(Line *line);
