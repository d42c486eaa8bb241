/* Threads for steps that take too long for the HTTP thread: lists, replays, audits, imports, hints. */
#pragma once

#include "api/request.h"

typedef struct Workers Workers;

Workers *workers_start(const char *database, Fault *fault);

/* There must be no work left. Accepts null. */
void workers_stop(Workers *workers);

/* Hands back, refused, every request that no worker has begun. */
void workers_refuse_queued(Workers *workers);

/* Runs the step of a suspended request, and hands the request back; refused, if the queue is full. */
void workers_submit(Workers *workers, Request *request);
