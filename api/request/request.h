/* A request, as handlers see it.
 *
 * A handler is a step. A step ends in one of three ways: it returns false with `fault` filled, it
 * answers (answer.h), or it names what is to happen next (below). It never waits. The request owns all that
 * it holds, and one thread at a time has the request. */
#pragma once

#include "api/request/settings.h"
#include "base/fields.h"
#include "db/store/receipts.h"
#include "db/store/storage.h"
#include "db/store/store.h"
#include "engine/rules/moves.h"
#include "system/buckets.h"

typedef struct Request Request;

typedef bool Step(Request *request);

/* Runs on the writer, under the rules of a WriteFunction, and fills the request's receipt. */
typedef bool WriteStep(Db *db, Request *request);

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
    Buffer body;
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

/* What all requests share. The last three are for the HTTP thread alone. */
typedef struct {
    ApiSettings settings;
    Store *store;
    struct Analyses *analyses;
    struct Metrics *metrics;
    struct ViewCache *views;
    struct Feeds *feeds;
} Services;

struct Request {
    const struct Route *route;
    const char *method, *path;
    char parameters[2][PARAMETER_SIZE]; /* of the path, decoded */
    Headers headers;
    Address address;
    cJSON *query; /* an object of strings */
    Buffer body;
    cJSON *json; /* the body, parsed */
    char player[ID_SIZE];
    int64_t token;      /* its number */
    char game[ID_SIZE]; /* for the log, once the game is known to exist */
    const Services *services;

    void *state;     /* the handler's own, between its steps */
    Receipt receipt; /* whose `outcome` is the status to answer with */
    bool repeated;   /* the write was not run, and the receipt is that of its first time */
    Fault fault;
    MoveList legal_instead; /* with FAULT_ILLEGAL_MOVE */
    Answer answer;

    struct Course *course; /* private: what the functions here have been told */
};

/* This thread's reader. All that a step reads is of one moment. On the HTTP thread, a step that loads a game
 * whose snapshot is stale is run again from its start, once that has been remade. */
Db *request_db(Request *request);

/* Ends that moment early, as a step should before slow work. False if any read failed. */
bool request_end_reading(Request *request);

/* The reader outside any transaction, for a caller who begins one of its own. */
Db *request_idle_db(Request *request);

/* Zeroed memory that lasts until the request is answered. `release`, if any, frees what it points to. */
void *request_keep(Request *request, size_t size, void (*release)(void *state));

bool request_read_body(Request *request, const Field *fields);
bool request_read_query(Request *request, const Field *fields);

/* Stands for its address in all that is shared out fairly. */
Share request_share(const Request *request);

/* Whether it is a GET or a HEAD. */
bool request_only_reads(const Request *request);

/* Where a step runs. Each lane of workers has threads of its own, and takes addresses in turn. */
typedef enum {
    LANE_HTTP,    /* what costs about as much as loading one game */
    LANE_QUICK,   /* a player's lists, pages of history and retries */
    LANE_REPLAYS, /* earlier moments and hints */
    LANE_HEAVY,   /* whole logs and many games: audits, exports, imports */
    LANES,
} Lane;

/* Ways to name what happens next; they return true. `then` runs on the HTTP thread. */
bool request_write(Request *request, WriteStep *write, Step *then);
bool request_on_worker(Request *request, Lane lane, Step *step);

/* Runs the handler again when there is news of the topic, or once the request is `seconds` old. Only for
 * the HTTP thread, where no news can come between the reading and the waiting. */
bool request_wait(Request *request, Topic topic, int seconds);
bool request_may_wait(const Request *request, int seconds);

/* Answers 200 with a stream that `step` adds to in `answer.body`: at first, and then whenever there is news
 * of the topic, until it has cleared `answer.streams`. A token that is revoked ends it at the next news. */
bool request_stream(Request *request, Topic topic, Step *step);

/* For the step of a stream: it has more to add, and is to be run again in its turn, with or without news. */
void request_stream_again(Request *request);

/* For the step of a player's stream: what has happened since its last run, each thing once. */
const Changes *request_news(const Request *request);
