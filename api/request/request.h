/* A request, from its first header to the end of its answer.
 *
 * A handler ends in one of three ways: it returns false with `fault` filled, it answers (answer.h), or it
 * names what is to happen next (below). It never waits. The request owns all that it holds, and one thread at
 * a time has the request. */
#pragma once

#include "api/request/settings.h"
#include "base/fields.h"
#include "db/store/receipts.h"
#include "db/store/storage.h"
#include "db/store/store.h"
#include "engine/rules/moves.h"
#include "system/buckets.h"

#include <sys/queue.h>

typedef struct Request Request;

typedef bool Handler(Request *request);

/* Runs on the writer, under the rules of a WriteFunction, and fills the request's receipt. */
typedef bool WriteHandler(Db *db, Request *request);

/* The faults that only HTTP has. */
enum {
    FAULT_BAD_REQUEST = FAULT_AFTER_STORAGE,
    FAULT_METHOD_NOT_ALLOWED,
    FAULT_PRECONDITION_FAILED,
    FAULT_TOO_LARGE,
    FAULT_KEY_REUSED,
    FAULT_RATE_LIMITED,
    FAULT_HEADERS_TOO_LARGE,
};

enum { PARAMETER_SIZE = 128, MAX_ANSWER_HEADERS = 6 };

typedef struct {
    int status;
    const char *content_type;
    const char *caching; /* null: no-store */
    int retry_seconds;   /* with a fault that says to try again; 0 stands for 1 */
    GString *body;
    bool streams;
    int header_count;
    struct {
        const char *name;
        char *value;
    } headers[MAX_ANSWER_HEADERS];
} Answer;

/* Null if absent. A list that came on several lines is joined with commas. */
typedef struct {
    const char *authorization, *idempotency_key, *last_event_id, *content_length, *transfer_encoding;
    const char *if_match, *if_none_match, *forwarded_for, *accept, *accept_encoding;
} Headers;

/* What all requests share. The last two are for the HTTP thread alone. */
typedef struct {
    ApiSettings settings;
    Store *store;
    struct Analyses *analyses;
    struct Metrics *metrics;
    struct GameCache *games;
} Services;

/* Where a step runs. Each pool of workers has threads of its own, and takes addresses in turn. */
typedef enum {
    POOL_NONE,    /* what costs about as much as loading one game */
    POOL_QUICK,   /* a player's lists, pages of history and retries */
    POOL_REPLAYS, /* earlier moments and hints */
    POOL_HEAVY,   /* whole logs and many games: audits, exports, imports */
    POOLS,
} Pool;

/* api/http/dispatcher.h draws these. */
typedef enum {
    PHASE_RECEIVING,
    PHASE_RUNNING,
    PHASE_WORKING,
    PHASE_WRITING,
    PHASE_REBUILDING,
    PHASE_WAITING,
    PHASE_READY,
    PHASE_SENDING,
    PHASE_STREAM_IDLE,
} Phase;

/* An Idempotency-Key may come in quotes, which version 1.0 took as part of it. */
typedef struct {
    bool present, quoted;
    bool known; /* before the body was read, so the route's rate has not been counted */
    ReceiptId id, id_with_quotes;
} IdempotencyKey;

struct Request {
    const struct Route *route;
    const char *method, *path;
    char parameters[2][PARAMETER_SIZE]; /* of the path, decoded */
    Headers headers;
    Address address;
    Share share;  /* stands for the address in all that is shared out fairly */
    cJSON *query; /* an object of strings */
    GString *body;
    cJSON *json; /* the body, parsed */
    char player[ID_SIZE];
    int64_t token;      /* its number */
    char game[ID_SIZE]; /* for the log, once the game is known to exist */
    const Services *services;

    void *state; /* the handler's own, between its steps */
    void (*release)(void *state);
    Receipt receipt; /* whose `outcome` is the status to answer with */
    bool repeated;   /* the write was not run, and the receipt is that of its first time */
    Fault fault;
    MoveList legal_instead; /* with FAULT_ILLEGAL_MOVE */
    Answer answer;

    /* The rest is for the functions below, and for api/http/. What the handler has asked for: */
    enum { THEN_ANSWER, THEN_WRITE, THEN_WORK, THEN_WAIT, THEN_STREAM } then;
    Handler *handler;
    WriteHandler *write_handler;
    Pool pool;
    Topic topic;
    Millis wait_until; /* on the steady clock */

    /* How far it has come: */
    Phase phase;
    int64_t began_micros;
    Db *db; /* the reader of the thread that has it */
    bool reading, preconditions_checked, has_written, suspended;
    bool must_not_wait; /* the server is stopping, or the client has gone */
    bool is_retry;      /* it repeats a request that was carried out, so it counts against no rate */
    IdempotencyKey key;
    GameNumber stale_game; /* with FAULT_STALE_SNAPSHOT */
    Write write;
    STAILQ_ENTRY(Request) in_queue; /* of the workers, or of the mailbox */

    /* Its connection: */
    struct Dispatcher *dispatcher;
    struct MHD_Connection *connection;
    int socket;
    char *joined_headers[5];                     /* those that came on several lines */
    size_t received, upload_share, answer_share; /* bytes; the last two count against the body budget */

    /* As a long poll or a stream: */
    Topic subscribed_to; /* 0 unless it is one */
    GArray *news; /* of Update: each thing that has happened since a player's stream last ran; may be null */
    bool has_updates; /* a stream's handler is to be run */
    bool is_behind;   /* and run again, when its turn comes */
    LIST_ENTRY(Request) of_topic;
    TAILQ_ENTRY(Request) in_wake_queue;
    struct WakeQueue *line; /* in which it waits to be woken, or null */
};

STAILQ_HEAD(RequestQueue, Request);

/* This thread's reader. All that a handler reads through it is of one moment. */
Db *request_db(Request *request);

/* Ends that moment early, as a step should before slow work. False if any read failed. */
bool request_end_read(Request *request);

/* The reader outside any transaction, for a caller who begins one of its own. */
Db *request_idle_db(Request *request);

/* Zeroed memory that lasts until the request is answered. `release`, if any, frees what it points to. */
void *request_new_state(Request *request, size_t size, void (*release)(void *state));

bool request_read_body(Request *request, const Field *fields);
bool request_read_query(Request *request, const Field *fields);

/* These free the handler's state, the body, and the answer so far. */
void request_drop_state(Request *request);
void request_drop_body(Request *request);
void request_drop_answer(Request *request);

/* Whether it is a GET or a HEAD. */
bool request_is_read_only(const Request *request);

/* Ways to name what happens next; they return true. `then` runs on the HTTP thread. */
bool request_write(Request *request, WriteHandler *write, Handler *then);
bool request_on_worker(Request *request, Pool pool, Handler *step);

/* Runs the handler again when there is news of the topic, or once the request is `seconds` old. Only for
 * the HTTP thread, where no news can come between the reading and the waiting. */
bool request_wait(Request *request, Topic topic, int seconds);
bool request_may_wait(const Request *request, int seconds);

/* Answers 200 with a stream that `step` adds to in `answer.body`: at first, and then whenever there is news
 * of the topic, until it has cleared `answer.streams`. A token that is revoked ends it at the next news. */
bool request_stream(Request *request, Topic topic, Handler *step);

/* For the step of a stream: it has more to add, and is to be run again in its turn, with or without news. */
void request_stream_again(Request *request);
