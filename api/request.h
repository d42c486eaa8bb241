/* A request, as handlers see it.
 *
 * A handler is a step. A step ends in one of three ways: it returns false with `fault` filled, it
 * answers, or it names what is to happen next. It never waits. The request owns all that it holds, and
 * one thread at a time has the request. */
#pragma once

#include "api/http/address.h"
#include "db/receipts.h"
#include "engine/record/fields.h"

#include <sys/queue.h>

typedef struct Request Request;
typedef struct Route Route;

typedef bool Step(Request *request);

/* Runs on the writer, under the rules of a WriteFunction, and fills the request's receipt. */
typedef bool WriteStep(Db *db, Request *request);

enum { PARAMETER_SIZE = 128, MAX_ANSWER_HEADERS = 4 };

typedef struct {
    int status;
    const char *content_type;
    const char *caching; /* null: no-store */
    Buffer body;
    bool streams;
    int header_count;
    struct {
        const char *name;
        char *value;
    } headers[MAX_ANSWER_HEADERS];
} Answer;

typedef struct {
    const char *authorization, *idempotency_key, *if_none_match, *last_event_id, *forwarded_for;
    const char *content_length, *transfer_encoding;
} Headers;

typedef struct {
    LIST_ENTRY(Request) of_game;
    GameNumber game; /* 0 unless the request is a waiter */
    Millis wake_at;  /* on the steady clock */
    bool parked, hung_up;
    bool has_news; /* the game has changed since the waiter last looked */
} Waiter;

struct Request {
    const Route *route;
    const char *path;
    char parameters[2][PARAMETER_SIZE]; /* of the path, decoded */
    Headers headers;
    Address address;
    cJSON *query; /* an object of strings */
    Buffer body;
    cJSON *json; /* the body, parsed */
    char player[ID_SIZE];
    int64_t token;      /* its number */
    char game[ID_SIZE]; /* for the log, once the game is known to exist */

    void *state; /* the handler's own, between its steps */
    void (*release)(void *state);
    Receipt receipt;
    bool repeated; /* the write was not run, and the receipt is that of its first time */
    Fault fault;
    Answer answer;

    /* The rest is for api/http/. */
    struct Api *api;
    struct MHD_Connection *connection;
    Db *db;
    bool reading, suspended, answered;
    enum { THEN_ANSWER, THEN_WRITE, THEN_WORK, THEN_WAIT } then;
    Step *step;
    WriteStep *write_step;
    Write write;
    ReceiptId receipt_id;
    Waiter waiter;
    STAILQ_ENTRY(Request) in_queue;
    const char *method;
    size_t received, upload_share, answer_share;
    int64_t began_micros;
};

STAILQ_HEAD(RequestQueue, Request);

/* This thread's reader. All that a step reads is of one moment. */
Db *request_db(Request *request);

/* Zeroed memory that lasts until the request is answered. `release`, if any, frees what it points to. */
void *request_keep(Request *request, size_t size, void (*release)(void *state));

bool request_read_body(Request *request, const Field *fields);
bool request_read_query(Request *request, const Field *fields);

/* For query parameters, whose numbers and flags arrive as text. */
FieldReader read_decimal, read_flag;

enum { DEFAULT_PAGE = 50, LARGEST_PAGE = 200, LONGEST_WAIT = 60 };

/* The place that a page of a list ends at: two numbers, opaque to clients. The target is int64_t[2]. */
FieldReader read_cursor;
cJSON *json_cursor(int64_t first, int64_t second);

/* Ways to end a step; they return true. */
bool request_write(Request *request, WriteStep *write, Step *then);
bool request_on_worker(Request *request, Step *step);
bool answer_json(Request *request, int status, cJSON *json);
bool answer_empty(Request *request, int status);

/* Answers 200 with what the step has put in `answer.body`. */
bool answer_as(Request *request, const char *content_type);

/* Runs the handler again when the game changes, or once the request is `seconds` old. */
bool request_wait(Request *request, GameNumber game, int seconds);
bool request_may_wait(const Request *request, int seconds);

/* Answers 200 with a body that `step` adds to, at first and whenever the game changes, until it has
 * cleared `answer.streams`. */
bool answer_stream(Request *request, GameNumber game, Step *step);

__attribute__((format(printf, 3, 4))) void answer_header(Request *request, const char *name,
                                                         const char *format, ...);

/* Tags the answer by `content`. True if the client has that already, and has been answered 304. */
bool answer_if_unchanged(Request *request, const void *content, size_t size);
