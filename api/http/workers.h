/* Threads for steps that take too long for the HTTP thread: lists, replays, audits, imports, hints. */
#pragma once

#include "api/request.h"

typedef struct Workers Workers;

Workers *workers_start(const char *database, Fault *fault);

/* There must be no work left. Accepts null. */
void workers_stop(Workers *workers);

bool workers_are_swamped(Workers *workers);

/* Runs the step of a suspended request, and hands the request back. */
void workers_submit(Workers *workers, Request *request);
