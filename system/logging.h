/* The server's log: one JSON object a line, on standard error. A thread of its own writes it out, so
 * nobody waits for whoever reads it; lines that find the buffer full are dropped, and counted. All of
 * this is safe on any thread, and does nothing until it is started. */
#pragma once

#include "base/fault.h"
#include "base/json.h"

void logging_start(void);

/* Writes out what is left, but gives up on a reader that does not take it. */
void logging_stop(void);

/* Begins a line, for the caller to add fields to. */
cJSON *logging_begin(const char *level, const char *event);

/* Logs the line, and frees it. Routine lines may fill only half the buffer, to leave room for the rest. */
void logging_end(cJSON *line);
void logging_end_routine(cJSON *line);

/* Logs a line whose one field is a `detail` in words. */
__attribute__((format(printf, 3, 4))) void logging_say(const char *level, const char *event,
                                                       const char *format, ...);

int64_t logging_dropped(void);
