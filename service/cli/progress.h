/* One line of progress on standard error, shown only if that is a terminal. For one thread. */
#pragma once

#include "base/timestamp.h"

typedef struct {
    const char *unit; /* such as "games" */
    int64_t total;    /* 0 if it is not known */
    Millis next_at;   /* NEVER off a terminal */
} Progress;

Progress progress_begin(const char *unit, int64_t total);

/* Cheap enough to call for every item. */
void progress_show(Progress *progress, int64_t done);

/* Erases any progress on the terminal. Call it before printing anything else. */
void progress_wipe(void);

/* The same, and the next progress_show redraws at once. Call this at the end. */
void progress_clear(Progress *progress);
