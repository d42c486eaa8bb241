/* The server's log: one JSON object a line, on standard error. */
#pragma once

#include "engine/record/json.h"

/* Begins a line, for the caller to add fields to and write with json_write_line. */
cJSON *logging_begin(const char *level, const char *event);

/* Writes the lines out, and empties the buffer. */
void logging_flush(Buffer *lines);

/* Writes out a line with one sentence. Safe on any thread. */
void logging_say(const char *level, const char *event, const char *detail);
