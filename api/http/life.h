/* The one owner of a request's states. Only the HTTP thread calls this, and only this suspends and resumes.
 *
 *   RECEIVING --> RUNNING --> READY --> SENDING --> (freed)
 *       |          ^   |        ^        ^   |
 *       |          |   v        |        |   v
 *       |        [WORKING]------+       [LULL]      [ ] suspended: libmicrohttpd leaves it alone
 *       |        [WRITING]------+
 *       |        [REMAKING]-----+
 *       |        [WAITING]      |
 *       +-----------------------+
 *
 *   RECEIVING  its headers and body are arriving      WAITING  a long poll with no news yet
 *   RUNNING    a step runs on the HTTP thread         READY    it has its answer or its fault
 *   WORKING    a worker has it                        SENDING  libmicrohttpd has the answer
 *   WRITING    the writer has it                      LULL     a stream with nothing to send
 *   REMAKING   the writer is remaking a stale snapshot that its step met
 *
 * The client may go at any moment, but a suspended request is freed only after it has been resumed. */
#pragma once

#include "api/http/body_budget.h"
#include "api/http/mailbox.h"
#include "api/http/waiters.h"
#include "api/http/workers.h"
#include "api/request/request.h"

#include <microhttpd.h>

/* What all the lives share. */
typedef struct Lives {
    Services services;
    Db *db;
    Mailbox mailbox;
    Workers *workers[LANES];
    Waiters waiters;
    BodyBudget budget;
    Write *writes, **writes_end; /* yet to be submitted */
    int count, suspended_count;
    bool stopping;
} Lives;

/* `services` must have been filled in. Close them even if opening fails. */
bool lives_open(Lives *lives, Fault *fault);
void lives_close(Lives *lives);

/* Carries on with some of what the writer and the workers have handed back, and wakes some of the waiters
 * that are in line. The second says whether more is left for the next call. */
void lives_carry_on(Lives *lives);
bool lives_have_work(const Lives *lives);

/* Hands the writer all the writes that have been named since the last call, together. */
void lives_submit_writes(Lives *lives);

/* Refuses new requests, and ends the waiters. The second also refuses work that has not begun. */
void lives_begin_stopping(Lives *lives);
void lives_refuse_queued(Lives *lives);

/* libmicrohttpd's calls, in order: once with the headers, for each part of the body, when the request is
 * whole and again after each resuming, and when it is over. */
Request *life_new(Lives *lives, struct MHD_Connection *connection, const char *method, const char *target);
enum MHD_Result life_take_headers(Request *request);
enum MHD_Result life_take_body(Request *request, const char *bytes, size_t size);
enum MHD_Result life_carry_on(Request *request);
void life_end(Request *request);
