/* Whether writes work, and for how long they have. Safe on any thread. */
#pragma once

#include "base/fault.h"
#include "db/store/uptime.h"

#include <pthread.h>

typedef struct {
    bool healthy;    /* the last transaction that wrote anything was synced, and none is hanging */
    bool files_lost; /* the database has been deleted, moved or replaced, which no retry mends */
    Fault failure;
    int64_t commits, failures, events;
    Millis copy_complete_at; /* on the steady clock: all committed by then is off the machine */
    Uptime uptime;
} StoreStatus;

typedef struct {
    pthread_mutex_t lock;
    StoreStatus status;
    UptimeWatch uptime;
    Millis busy_since; /* on the steady clock; NEVER between transactions */
} Health;

void health_open(Health *health);
void health_close(Health *health);

StoreStatus health_status(Health *health);

/* The writer says when it begins and ends a transaction, so that a disk that hangs is noticed. */
void health_note_busy(Health *health, bool busy);
void health_note_commit(Health *health, int events);
void health_note_failure(Health *health, const Fault *failure, bool files_lost);
void health_note_copy(Health *health, Millis complete_at);

/* Requests are being answered. */
void health_heartbeat(Health *health);
