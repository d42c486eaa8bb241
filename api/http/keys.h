/* The Idempotency-Key header, by which a repeated request is carried out once. */
#pragma once

#include "api/request/request.h"

/* Whether the player has used the request's key before. The body is not needed. */
bool keys_is_known(Request *request);

/* Reads the key, if the route honours one, once the body is whole. One that was used for another request is
 * refused here, before any work is done. */
bool keys_read(Request *request);

/* Runs the write step of the Request in `context`, unless it is a repeat. */
WriteFunction keys_write_once;
