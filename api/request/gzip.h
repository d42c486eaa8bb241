/* Compressed answers, for what the web client needs before it can show anything. A proxy may do the rest. */
#pragma once

#include "api/request/request.h"

bool accepts_gzip(const Request *request);

/* Like answer_tagged, for a body that is compressed already if the client accepts that. */
bool answer_encoded(Request *request, const char *content_type);

/* The same for a plain body, which it compresses. */
bool answer_compressed(Request *request, const char *content_type);
