/* The server's own state. One thread, the HTTP thread, has all of it but the mailbox: it alone calls
 * libmicrohttpd, suspends and resumes. The writer and the workers hand requests back by mail. */
#pragma once

#include "api/api.h"
#include "api/http/waiters.h"
#include "api/http/workers.h"
#include "api/limits.h"
#include "api/metrics.h"
#include "api/views/cache.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    int bell; /* an eventfd, rung when the box stops being empty */
    bool rung;
    struct RequestQueue requests;
    Buffer changed_games; /* of GameNumber */
    bool stop;
} Mailbox;

struct Api {
    ApiSettings settings;
    Store *store;
    Db *db;
    struct MHD_Daemon *daemon;
    pthread_t thread;
    Mailbox mailbox;
    Workers *quick_workers, *heavy_workers; /* apart, so that no number of audits delays an inbox */
    Waiters waiters;
    Limits *limits;
    Metrics *metrics;
    ViewCache *views;
    Buffer log_lines;

    LIST_HEAD(, Connection) connections;
    int connection_count;
    int request_count, suspended_count;
    size_t uploads_held, answers_held;
    struct RequestQueue returned; /* out of the mailbox, and yet to be carried on with */
    Write *writes, **writes_end;  /* to be submitted together, once libmicrohttpd has run */
    bool stopping;
};

/* Gives a suspended request back to the HTTP thread. Safe on any thread. */
void server_hand_back(Request *request);

/* Neither is ever set back. */
Millis steady_clock(void);
int64_t steady_micros(void);
