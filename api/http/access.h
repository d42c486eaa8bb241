/* Who is asking, and whether the route is open to them. */
#pragma once

#include "api/request/route.h"

/* Sets the request's player and token, or refuses. It runs on the HTTP thread: before the handler, and
 * again whenever a long poll or a stream has an update. */
Handler access_check;

/* Whether the route exists on this server. */
bool access_route_exists(const Request *request, const Route *route);
