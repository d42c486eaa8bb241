/* Running a step, and the steps that come before every handler. */
#pragma once

#include "api/request/request.h"

/* Runs `step` with this thread's reader. */
void run_handler(Request *request, Handler *step, Db *db);

/* Checks the token and the rate. A file's sender meets this before the file is kept. */
Handler middleware_admit;

/* Admits the request, reads what every handler needs read, and goes on to middleware_run_route. */
Handler middleware_run_all;

/* Runs the handler here, or names its pool. */
Handler middleware_run_route;

/* The same after a wait, during which the token may have been revoked. */
Handler middleware_resume_poll;
