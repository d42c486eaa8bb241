/* Takes a request through its steps: on the HTTP thread, the workers and the writer. */
#pragma once

#include "api/request.h"

/* Checks the token and the rate, before a large body is kept. A refusal is left in the fault. */
void flow_screen_upload(Request *request);

/* Afterwards the request is either suspended, or has its answer or fault. */
void flow_begin(Request *request);

/* The writer or a worker has finished with the request. */
void flow_take_back(Request *request);

/* A parked waiter's game has changed, or its time is up. */
void flow_wake(Request *request);

/* Runs the request's step with this thread's reader. */
void flow_run_step(Request *request, Db *db);

void flow_suspend(Request *request);
