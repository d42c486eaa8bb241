/* A thread that does one job in rounds. What is due is always read from the database, so a restart
 * carries on where the last run stopped. */
#pragma once

#include "db/store/store.h"

#include <stddef.h>

typedef struct JobThread JobThread;

typedef struct {
    Store *store;
    Db *db; /* this thread's reader */
    void *settings;
    void *state; /* zeroed before the first round */
} JobContext;

typedef struct {
    const char *name;
    /* Returns how long to rest before the next round. */
    Millis (*run)(const JobContext *context);
    /* Optional: whether a commit ends the rest early. */
    bool (*is_woken_by)(const Changes *changes);
    /* Optional: runs after the last round. */
    void (*finish)(const JobContext *context);
    size_t state_size;
    bool low_priority; /* it leaves the processor to others when that is short */
} Job;

JobThread *job_start(const Job *job, Store *store, void *settings, Fault *fault);
/* Ends its rest early. */
void job_wake(JobThread *background);
void job_stop(JobThread *background);

/* Ends a round's reading. A failure is logged, and what was read must not be used. */
bool job_end_read(const JobContext *context);
