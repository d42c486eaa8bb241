/* Sends a request's answer, whole or as a stream, and logs and counts it. */
#pragma once

#include "api/request.h"

#include <microhttpd.h>

enum MHD_Result reply_send(Request *request);
