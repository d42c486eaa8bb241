/* Running a step, and the steps that come before every handler. */
#pragma once

#include "api/request/request.h"

/* Runs `step` with this thread's reader. */
void steps_run(Request *request, Step *step, Db *db);

/* Checks the token and the rate. A file's sender meets this before the file is kept. */
Step steps_admit;

/* Admits the request, reads what every handler needs read, and goes on to steps_run_handler. */
Step steps_begin;

/* Runs the handler here, or names its lane. */
Step steps_run_handler;

/* The same after a wait, during which the token may have been revoked. */
Step steps_poll_again;
