/* The HTTP service. */
#pragma once

#include "api/http/address.h"
#include "db/store.h"

typedef struct Api Api;

typedef struct {
    bool no_rate_limit;
    bool quiet;
    Proxies proxies;
    int idle_seconds;
    int heartbeat_seconds;
    int max_waiters;
} ApiSettings;

/* Serves on a listening socket, which it takes over, from threads of its own. */
Api *api_start(Store *store, int listener, const ApiSettings *settings, Fault *fault);

/* Answers the requests in flight, ends streams and long polls, and frees everything. */
void api_stop(Api *api);
