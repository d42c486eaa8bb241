/* Sends a request's answer, whole or as a stream, and logs and counts it. */
#pragma once

#include "api/request/request.h"

#include <microhttpd.h>

/* Makes the answer the beginning of a stream. */
void response_begin_stream(Request *request);

/* `read_stream` is for a stream to be read through, with the request as its context. */
enum MHD_Result response_send(Request *request, MHD_ContentReaderCallback read_stream, bool then_close);

/* The stream's next bytes, as libmicrohttpd wants them: 0 if there are none yet. */
ssize_t response_read_stream(Request *request, Db *db, char *out, size_t room);
