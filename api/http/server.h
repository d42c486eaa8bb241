/* The HTTP service. One thread, the HTTP thread, runs libmicrohttpd and every quick handler. */
#pragma once

#include "api/request/settings.h"
#include "db/store/store.h"

typedef struct Api Api;

/* Serves on a listening socket, which it takes over, from threads of its own. */
Api *api_start(Store *store, int listener, const ApiSettings *settings, Fault *fault);

/* Answers the requests in flight, ends streams and long polls, and frees everything. */
void api_stop(Api *api);
