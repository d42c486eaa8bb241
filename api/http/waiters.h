/* The one registry of long polls and streams. A waiter is enrolled before the HTTP thread next reads
 * its mail, so no commit after the waiter's last read can go unnoticed. */
#pragma once

#include "api/http/address_count.h"
#include "api/request/request.h"

typedef TAILQ_HEAD(WakeQueue, Request) WakeQueue;

typedef struct {
    GHashTable *by_topic;  /* from a topic to the list of its waiters */
    WakeQueue line;        /* those that are to be woken */
    WakeQueue catching_up; /* streams that are catching up, which costs far more than news does */
    int count;
    GHashTable *by_address;
    int hangups; /* an epoll of their sockets: libmicrohttpd does not watch a suspended one */
} Waiters;

/* False, with errno set, on failure. Close them either way. */
bool waiters_open(Waiters *waiters);
void waiters_close(Waiters *waiters);

/* Enrols it for the topic of its request, unless it is already, or refuses if there are too many. */
bool waiters_add(Waiters *waiters, Request *request);

/* Does nothing to a request that is not a waiter. */
void waiters_remove(Waiters *waiters, Request *request);

/* These put the waiters concerned in line to be woken, noting any news or hanging up in their request. */
void waiters_notify(Waiters *waiters, const Update *update);
void waiters_find_hung_up(Waiters *waiters);
void waiters_find_due(Waiters *waiters, Millis now);

/* Puts a stream that has more to send behind the other catching_up. */
void waiters_add_catching_up(Waiters *waiters, Request *request);

/* Takes the first out of a line; null if it is empty. */
Request *waiters_next(WakeQueue *line);
