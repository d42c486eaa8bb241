/* The memory that a request holds. Bodies on their way in and out each have a budget for the whole
 * server, so that slow clients cannot exhaust it. For the HTTP thread alone. */
#pragma once

#include "api/request.h"

/* Adds to the request's body, or refuses. */
bool holdings_add_upload(Request *request, const char *bytes, size_t size);

/* Frees the body, parsed and not, and gives its share back. */
void holdings_drop_upload(Request *request);

/* Frees all but the answer, and counts that. If it is large and there is no room, it is refused. */
void holdings_keep_only_answer(Request *request);

/* Frees everything, and the request too. */
void holdings_free(Request *request);
