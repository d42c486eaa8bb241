/* Reads a request's head: its route, headers, query and address. */
#pragma once

#include "api/http/exchange.h"

/* How much of a body is read in order to be able to refuse it politely. */
enum { MOST_DISCARDED = 32 * 1024 * 1024 };

/* False if the body must not even be read. Other refusals are just left in the fault. */
bool intake_read_head(Exchange *exchange);
void intake_free_head(Exchange *exchange);

/* Refuses a body larger than the route takes. */
bool intake_allows_size(Request *request, size_t size);
