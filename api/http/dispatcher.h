/* Moves each request through its phases, which api/request/request.h describes. Only the HTTP thread calls
 * this, and nothing else suspends or resumes a connection.
 *
 *   RECEIVING --> RUNNING --> READY --> SENDING --> (freed)
 *       |          ^   |        ^        ^   |
 *       |          |   v        |        |   v
 *       |        [WORKING]------+    [STREAM_IDLE]
 *       |        [WRITING]------+
 *       |        [REBUILDING]---+
 *       |        [WAITING]      |    [ ] the connection is suspended
 *       +-----------------------+
 *
 * The client may go at any moment, but a suspended request is freed only after it has been resumed. */
#pragma once

#include "api/http/body_budget.h"
#include "api/http/mailbox.h"
#include "api/http/waiters.h"
#include "api/http/workers.h"

#include <microhttpd.h>

typedef struct Dispatcher {
    Services services;
    Db *db;
    Mailbox mailbox;
    Workers *workers[POOLS];
    Waiters waiters;
    BodyBudget budget;
    Write *writes, **writes_end; /* yet to be submitted */
    int count, suspended_count;
    bool stopping;
} Dispatcher;

/* `services` must have been filled in. Close it even if opening fails. */
bool dispatcher_open(Dispatcher *dispatcher, Fault *fault);
void dispatcher_close(Dispatcher *dispatcher);

/* Continues a batch of the requests that other threads have returned, and wakes a batch of waiters. */
void dispatcher_run(Dispatcher *dispatcher);

/* Whether the last dispatcher_run left any of either for the next. */
bool dispatcher_has_work(const Dispatcher *dispatcher);

/* Submits, as one batch, all the writes scheduled since the last call. */
void dispatcher_submit_writes(Dispatcher *dispatcher);

/* Refuses new requests, and ends the long polls and streams. */
void dispatcher_begin_stopping(Dispatcher *dispatcher);

/* Refuses the requests that are queued for a worker and have not begun. */
void dispatcher_refuse_queued(Dispatcher *dispatcher);

/* libmicrohttpd's calls, in order: once with the headers, for each part of the body, when all of the
 * request has arrived and again each time that it is resumed, and when it is over. */
Request *dispatcher_new_request(Dispatcher *dispatcher, struct MHD_Connection *connection, const char *method,
                                const char *target);
enum MHD_Result dispatcher_on_headers(Request *request);
enum MHD_Result dispatcher_on_body(Request *request, const char *bytes, size_t size);
enum MHD_Result dispatcher_on_received(Request *request);
void dispatcher_free_request(Request *request);
