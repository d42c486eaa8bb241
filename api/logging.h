/* The server's log: one JSON object a line, on standard error. */
#pragma once

#include "engine/record/json.h"

/* Begins a line, to which the caller adds fields. */
cJSON *logging_begin(const char *level, const char *event);

/* Ends the line and adds it to `lines`. */
void logging_end(cJSON *line, Buffer *lines);

/* Writes the lines out, and empties the buffer. */
void logging_flush(Buffer *lines);

/* All three, for a line with one sentence. Safe on any thread. */
void logging_say(const char *level, const char *event, const char *detail);
