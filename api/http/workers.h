/* The threads of one pool, for steps that take too long for the HTTP thread. */
#pragma once

#include "api/request/request.h"

typedef struct Workers Workers;

/* Called, on any thread, for each request that has been run or refused. */
typedef void ReturnRequest(Request *request);

/* With `low_priority`, they leave the processor to the server's other threads when it is short. */
Workers *workers_start(const char *database, bool low_priority, ReturnRequest *return_request, Fault *fault);

/* There must be no work left. Accepts null. */
void workers_stop(Workers *workers);

/* Hands back, refused, every request that no worker has begun. */
void workers_refuse_queued(Workers *workers);

/* Runs the step of a suspended request, and hands the request back; refused, if the queue is full. */
void workers_submit(Workers *workers, Request *request);
