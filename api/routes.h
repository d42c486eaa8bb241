/* Which handler serves which request. */
#pragma once

#include "api/limits.h"
#include "api/request.h"

enum {
    NEEDS_TOKEN = 1 << 0,
    READS_BODY = 1 << 1,  /* as a JSON object */
    READS_FILE = 1 << 2,  /* a larger body, left as it is */
    READS_QUERY = 1 << 3, /* otherwise any parameter is refused */
    HONOURS_KEY = 1 << 4, /* Idempotency-Key */
    RUNS_ON_WORKER = 1 << 5,
    IS_HEAVY = 1 << 6, /* reads a whole log, so it has workers of its own */
    REFUSES_HEAD = 1 << 7,
};

struct Route {
    const char *method;
    const char *pattern; /* {name} stands for one segment, and {path} for all the rest */
    Step *handler;
    unsigned traits;
    Limit limit;
};

/* The last entry, with no handler, stands for every request that matches no other. */
extern const Route ROUTES[];
extern const int ROUTE_COUNT;

/* Sets the request's route and parameters. If there is none, it refuses, or answers a preflight. */
bool routes_find(Request *request);
