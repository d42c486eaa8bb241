/* Tracks whether writes work, for /healthz, /metrics and the turn clocks. Safe on any thread. */
#pragma once

#include "base/fault.h"
#include "db/store/uptime.h"

#include <pthread.h>

typedef struct {
    bool healthy;    /* the last transaction that wrote anything was synced, and none is hanging */
    bool files_lost; /* the database has been deleted, moved or replaced */
    Fault failure;   /* the latest */
    int64_t commits, failures, events; /* counted since the start */
    Millis replicated_at;              /* steady clock; all commits before then are replicated (wal.h) */
    Uptime uptime;
} StoreStatus;

typedef struct {
    pthread_mutex_t lock;
    StoreStatus status;
    UptimeMonitor uptime;
    Millis busy_since; /* on the steady clock; NEVER between transactions */
} Health;

void health_init(Health *health);

StoreStatus health_status(Health *health);

/* The writer brackets each transaction with this, so that a hung disk is noticed. */
void health_note_busy(Health *health, bool busy);
void health_note_commit(Health *health, int events);
void health_note_failure(Health *health, const Fault *failure, bool files_lost);
void health_note_replicated(Health *health, Millis replicated_at);

/* See store_heartbeat. */
void health_heartbeat(Health *health);
