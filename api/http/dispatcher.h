/* The one owner of a request's states. Only the HTTP thread calls this, and only this suspends and resumes.
 *
 *   RECEIVING --> RUNNING --> READY --> SENDING --> (freed)
 *       |          ^   |        ^        ^   |
 *       |          |   v        |        |   v
 *       |        [WORKING]------+       [STREAM_IDLE]      [ ] suspended: libmicrohttpd leaves it alone
 *       |        [WRITING]------+
 *       |        [REBUILDING]-----+
 *       |        [WAITING]      |
 *       +-----------------------+
 *
 *   RECEIVING  its headers and body are arriving      WAITING  a long poll with no news yet
 *   RUNNING    a step runs on the HTTP thread         READY    it has its answer or its fault
 *   WORKING    a worker has it                        SENDING  libmicrohttpd has the answer
 *   WRITING    the writer has it                      STREAM_IDLE     a stream with nothing to send
 *   REBUILDING   the writer is remaking a stale snapshot that its step met
 *
 * The client may go at any moment, but a suspended request is freed only after it has been resumed. */
#pragma once

#include "api/http/body_budget.h"
#include "api/http/mailbox.h"
#include "api/http/waiters.h"
#include "api/http/workers.h"
#include "api/request/request.h"

#include <microhttpd.h>

/* What all the dispatcher share. */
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

/* `services` must have been filled in. Close them even if opening fails. */
bool dispatcher_open(Dispatcher *dispatcher, Fault *fault);
void dispatcher_close(Dispatcher *dispatcher);

/* Carries on with some of what the writer and the workers have handed back, and wakes some of the waiters
 * that are in line. The second says whether more is left for the next call. */
void dispatcher_run(Dispatcher *dispatcher);
bool dispatcher_has_work(const Dispatcher *dispatcher);

/* Hands the writer all the writes that have been named since the last call, together. */
void dispatcher_submit_writes(Dispatcher *dispatcher);

/* Refuses new requests, and ends the waiters. The second also refuses work that has not begun. */
void dispatcher_begin_stopping(Dispatcher *dispatcher);
void dispatcher_refuse_queued(Dispatcher *dispatcher);

/* libmicrohttpd's calls, in order: once with the headers, for each part of the body, when the request is
 * whole and again after each resuming, and when it is over. */
Request *dispatcher_new_request(Dispatcher *dispatcher, struct MHD_Connection *connection, const char *method,
                                const char *target);
enum MHD_Result dispatcher_on_headers(Request *request);
enum MHD_Result dispatcher_on_body(Request *request, const char *bytes, size_t size);
enum MHD_Result dispatcher_on_complete(Request *request);
void dispatcher_free_request(Request *request);
