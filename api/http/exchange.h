/* A request together with what the server keeps about it. Plain data: life.c says how it changes. */
#pragma once

#include "api/request/course.h"
#include "api/request/route.h"

#include <sys/queue.h>

typedef enum {
    STATE_RECEIVING,
    STATE_RUNNING,
    STATE_WORKING,
    STATE_WRITING,
    STATE_REMAKING,
    STATE_WAITING,
    STATE_READY,
    STATE_SENDING,
    STATE_LULL,
} ExchangeState;

/* An Idempotency-Key may come in quotes, which version 1.0 took as part of it. */
typedef struct {
    bool present, quoted;
    bool known; /* before the body was read, so the route's rate has not been counted */
    ReceiptId id, id_with_quotes;
} Key;

typedef struct Exchange {
    Request request; /* first, so that exchange_of can find the rest */
    Course course;
    struct MHD_Connection *connection;
    int socket;
    Buffer joined_headers[5]; /* those that came on several lines */
    size_t received;
    Key key;

    /* life.c's own. */
    struct Lives *lives;
    ExchangeState state;
    bool suspended;
    Write write;
    bool has_written;
    GameNumber stale_game;

    STAILQ_ENTRY(Exchange) in_queue;   /* of the workers, or of the mailbox */
    size_t upload_share, answer_share; /* of the body budget */

    /* waiters.c's own. */
    LIST_ENTRY(Exchange) of_topic;
    TAILQ_ENTRY(Exchange) in_line; /* to be woken */
    struct Line *line;             /* in which it waits to be woken, or null */
    Topic enrolled_for;            /* 0 unless it is a waiter */
} Exchange;

STAILQ_HEAD(ExchangeQueue, Exchange);

static inline Exchange *exchange_of(Request *request)
{
    return (Exchange *)request;
}
