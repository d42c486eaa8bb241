#include "api/http/daemons.h"

#include <glib.h>
#include <unistd.h>

enum {
    USUAL_CONNECTIONS_EACH = 256,
    SPARE_CONNECTIONS = 32, /* with less room than this, the next daemon begins to accept */
};

bool daemons_start(Daemons *daemons, int listener, unsigned max_connections, DaemonStarter *start,
                   void *context)
{
    unsigned wanted = CLAMP(max_connections / USUAL_CONNECTIONS_EACH, 1, MAX_DAEMONS);
    daemons->connections_each = max_connections / wanted;
    for (; daemons->count < (int)wanted; daemons->count++) {
        daemons->all[daemons->count] = start(context, listener, daemons->connections_each);
        if (!daemons->all[daemons->count]) {
            daemons_close_listener(daemons);
            daemons_stop(daemons);
            return false;
        }
    }
    return true;
}

/* A daemon that is not run accepts nothing. */
int daemons_prepare(Daemons *daemons, struct pollfd sources[MAX_DAEMONS], Millis *timeout)
{
    unsigned room = 0;
    int count = 0;
    for (int i = 0; i < daemons->count; i++) {
        struct MHD_Daemon *daemon = daemons->all[i];
        unsigned open = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
        if (!open && room >= SPARE_CONNECTIONS)
            continue;
        room += daemons->connections_each - open;
        sources[count] =
            (struct pollfd){MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN};
        daemons->in_use[count++] = daemon;
        MHD_UNSIGNED_LONG_LONG due_in;
        if (MHD_get_timeout(daemon, &due_in) == MHD_YES && due_in < (MHD_UNSIGNED_LONG_LONG)*timeout)
            *timeout = (Millis)due_in;
    }
    daemons->count_in_use = count;
    return count;
}

void daemons_run(const Daemons *daemons)
{
    for (int i = 0; i < daemons->count_in_use; i++)
        MHD_run(daemons->in_use[i]);
}

void daemons_close_listener(const Daemons *daemons)
{
    int listener = -1;
    for (int i = 0; i < daemons->count; i++)
        listener = MHD_quiesce_daemon(daemons->all[i]);
    if (listener >= 0)
        close(listener);
}

void daemons_stop(const Daemons *daemons)
{
    for (int i = 0; i < daemons->count; i++)
        MHD_stop_daemon(daemons->all[i]);
}
