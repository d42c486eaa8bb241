/* A thread that does one chore in rounds. What is due is always read from the database, so a restart
 * carries on where the last run stopped. */
#pragma once

#include "db/store/store.h"

#include <stddef.h>

typedef struct Background Background;

typedef struct {
    Store *store;
    Db *db; /* this thread's reader */
    void *settings;
    void *state; /* zeroed before the first round */
} Round;

typedef struct {
    const char *name;
    /* Returns how long to rest before the next round. */
    Millis (*run)(const Round *round);
    /* Optional: whether a commit ends the rest early. */
    bool (*is_woken_by)(const Changes *changes);
    /* Optional: runs after the last round. */
    void (*finish)(const Round *round);
    size_t state_size;
    bool gives_way; /* it leaves the processor to others when that is short */
} Chore;

Background *background_start(const Chore *chore, Store *store, void *settings, Fault *fault);
/* Ends its rest early. */
void background_wake(Background *background);
void background_stop(Background *background);

/* Ends a round's reading. A failure is logged, and what was read must not be used. */
bool round_end_reading(const Round *round);
