/* The one registry of long polls and streams. A waiter is enrolled before the HTTP thread next reads
 * its mail, so no commit after the waiter's last read can go unnoticed. */
#pragma once

#include "api/http/census.h"
#include "api/request/request.h"

typedef TAILQ_HEAD(Line, Request) Line;

typedef struct {
    GHashTable *by_topic; /* from a topic to the list of its waiters */
    Line line;            /* those that are to be woken */
    Line laggards;        /* streams that are catching up, which costs far more than news does */
    int count;
    GHashTable *by_address;
    int hangups; /* an epoll of their sockets: libmicrohttpd does not watch a suspended one */
} Waiters;

/* False, with errno set, on failure. Close them either way. */
bool waiters_open(Waiters *waiters);
void waiters_close(Waiters *waiters);

/* Enrols it for the topic of its request, unless it is already, or refuses if there are too many. */
bool waiters_enrol(Waiters *waiters, Request *request);

/* Does nothing to a request that is not a waiter. */
void waiters_remove(Waiters *waiters, Request *request);

/* These put the waiters concerned in line to be woken, noting any news or hanging up in their request. */
void waiters_tell(Waiters *waiters, const Notice *notice);
void waiters_find_hung_up(Waiters *waiters);
void waiters_find_due(Waiters *waiters, Millis now);

/* Puts a stream that has more to send behind the other laggards. */
void waiters_add_laggard(Waiters *waiters, Request *request);

/* Takes the first out of a line; null if it is empty. */
Request *waiters_next(Line *line);
