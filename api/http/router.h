/* Finds a request's route. */
#pragma once

#include "api/request/route.h"

/* Sets the request's route and parameters. If none matches, it sets a placeholder route, and refuses the
 * request or answers it as a CORS preflight. */
void router_find(Request *request);

/* The methods that the server knows. Ends with null. */
extern const char *const ROUTER_METHODS[];
