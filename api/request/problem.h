/* The one place where a fault becomes HTTP. */
#pragma once

#include "api/request/request.h"

/* Answers the request's fault as RFC 9457 problem details, in place of any answer so far. */
void problem_answer(Request *request);

/* The stable code that clients see, or null for FAULT_NONE. */
const char *problem_code(FaultCode code);
