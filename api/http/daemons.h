/* libmicrohttpd's daemons, run from our own loop: its epoll thread stalls when exactly 128 or 256 events are
 * ready. To resume one connection, a daemon walks all that it has suspended. So there are many, which share
 * the listening socket and fill up in turn, and idle streams cost the other requests little. */
#pragma once

#include "base/timestamp.h"

#include <microhttpd.h>
#include <poll.h>
#include <stdbool.h>

enum { MAX_DAEMONS = 64 };

typedef struct {
    struct MHD_Daemon *all[MAX_DAEMONS], *in_use[MAX_DAEMONS];
    int count, count_in_use;
    unsigned connections_each;
} Daemons;

typedef struct MHD_Daemon *DaemonStarter(void *context, int listener, unsigned max_connections);

bool daemons_start(Daemons *daemons, int listener, unsigned max_connections, DaemonStarter *start,
                   void *context);

/* Fills `sources` with what to poll before daemons_run, returns how many, and may shorten `timeout`. */
int daemons_prepare(Daemons *daemons, struct pollfd sources[MAX_DAEMONS], Millis *timeout);
void daemons_run(const Daemons *daemons);

void daemons_close_listener(const Daemons *daemons);

/* libmicrohttpd aborts if any connection is still suspended. */
void daemons_stop(const Daemons *daemons);
