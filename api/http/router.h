/* Finds a request's route. */
#pragma once

#include "api/request/route.h"

/* Sets the request's route and parameters. If there is none, it refuses, or answers a preflight, and the
 * route is one that stands for all such requests. */
void router_find(Request *request);

/* Those that the server knows. Ends with null. */
extern const char *const ROUTER_METHODS[];
