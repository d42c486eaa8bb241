/* One line of progress on standard error, shown only if that is a terminal. For one thread. */
#pragma once

#include "engine/base/timestamp.h"

typedef struct {
    const char *unit; /* such as "games" */
    int64_t total;
    Millis next_at; /* NEVER off a terminal */
    bool shown;
} Progress;

Progress progress_begin(const char *unit, int64_t total);

/* Cheap enough to call for every item. */
void progress_show(Progress *progress, int64_t done);

/* Wipes the line: call it before printing anything else, and at the end. */
void progress_clear(Progress *progress);
