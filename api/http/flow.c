#include "api/http/flow.h"

#include "api/http/server.h"
#include "api/routes.h"
#include "db/players.h"

#include <microhttpd.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_KEY = 255 };

void flow_suspend(Request *request)
{
    if (request->suspended)
        return;
    request->suspended = true;
    request->api->suspended_count++;
    MHD_suspend_connection(request->connection);
}

static void resume(Request *request)
{
    if (!request->suspended)
        return;
    request->suspended = false;
    request->api->suspended_count--;
    MHD_resume_connection(request->connection);
}

static bool authenticate(Request *request)
{
    static const char scheme[] = "Bearer ";
    if (!(request->route->traits & NEEDS_TOKEN))
        return true;
    const char *header = request->headers.authorization;
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return fail(&request->fault, FAULT_UNKNOWN_PLAYER,
                    "Send the header `Authorization: Bearer TOKEN`. POST /v1/players gives a token.");
    const char *token = header + strlen(scheme);
    request->token = tokens_authenticate(request_db(request), token + strspn(token, " "), request->player);
    return request->token || fail(&request->fault, FAULT_UNKNOWN_PLAYER,
                                  "This token is unknown or revoked. Use another of yours.");
}

static bool is_keyed(const Request *request)
{
    return request->headers.idempotency_key && request->route->traits & HONOURS_KEY;
}

static bool read_key(Request *request)
{
    const char *key = request->headers.idempotency_key;
    size_t length = 0;
    while (key[length] >= ' ' && key[length] <= '~')
        length++;
    if (!length || length > LONGEST_KEY || key[length])
        return fail_field(&request->fault, "Idempotency-Key", "must be 1 to %d printable ASCII characters.",
                          LONGEST_KEY);
    request->receipt_id =
        receipt_id(request->player, key, request->path, request->body.bytes, request->body.size);
    return true;
}

static bool parse_body(Request *request)
{
    Buffer *body = &request->body;
    if (!body->size || json_leading_space(body->bytes, body->size) == body->size) {
        body->size = 0;
        buffer_add_text(body, "{}");
    }
    request->json = json_parse(body->bytes, body->size, NULL, &request->fault);
    return request->json && (cJSON_IsObject(request->json) ||
                             fail(&request->fault, FAULT_MALFORMED_JSON, "The body must be a JSON object."));
}

static bool call_handler(Request *request)
{
    unsigned traits = request->route->traits;
    request->step = request->route->handler;
    return (!(traits & READS_BODY) || parse_body(request)) &&
           (traits & READS_QUERY || request_read_query(request, &(Field){0})) &&
           (!is_keyed(request) || read_key(request)) && request->step(request);
}

static bool admit(Request *request)
{
    return authenticate(request) && limits_admit(request, request->route->limit);
}

/* A file's sender was admitted before sending it, but the token may have been revoked since. */
static bool dispatch(Request *request)
{
    if (!(request->route->traits & READS_FILE ? authenticate(request) : admit(request)))
        return false;
    return request->route->traits & RUNS_ON_WORKER ? request_on_worker(request, call_handler)
                                                   : call_handler(request);
}

void flow_run_step(Request *request, Db *db)
{
    request->db = db;
    request->then = THEN_ANSWER;
    request->step(request);
    if (request->reading)
        db_end_reading(db, &request->fault);
    request->reading = false;
}

/* The key is checked and saved in the write's own transaction, so no crash or race can part them. */
static bool run_write(Db *db, void *context, Fault *fault)
{
    Request *request = context;
    if (is_keyed(request) && !receipts_find(db, &request->receipt_id, &request->receipt, fault))
        return false;
    request->repeated = request->receipt.status != 0;
    if (request->repeated)
        return true;
    if (!request->write_step(db, request))
        return false;
    if (is_keyed(request))
        receipts_save(db, &request->receipt_id, &request->receipt);
    return true;
}

static void hand_back_write(Write *write)
{
    server_hand_back(write->context);
}

static void queue_write(Request *request)
{
    request->write = (Write){run_write, hand_back_write, request, &request->fault};
    *request->api->writes_end = &request->write;
    request->api->writes_end = &request->write.next;
}

static void proceed(Request *request)
{
    Api *api = request->api;
    if (request->fault.code || request->then == THEN_ANSWER) {
        resume(request);
        return;
    }
    flow_suspend(request);
    if (request->then == THEN_WRITE)
        queue_write(request);
    else if (request->then == THEN_WORK)
        workers_submit(request->route->traits & IS_HEAVY ? api->heavy_workers : api->quick_workers, request);
    else
        request->waiter.parked = true;
}

static void run_and_proceed(Request *request, Step *step)
{
    request->step = step;
    flow_run_step(request, request->api->db);
    proceed(request);
}

void flow_screen_upload(Request *request)
{
    if (request->route->traits & READS_FILE)
        run_and_proceed(request, admit);
}

void flow_begin(Request *request)
{
    run_and_proceed(request, dispatch);
}

/* A worker's step has already said what comes next; a write's `then` is yet to run. */
void flow_take_back(Request *request)
{
    bool written = request->write.run != NULL;
    request->write.run = NULL;
    if (written && request->fault.code == FAULT_UNAVAILABLE)
        fail_because(&request->fault, FAULT_UNAVAILABLE,
                     "This may not have been stored: retry with the same Idempotency-Key. ");
    if (written && !request->fault.code)
        run_and_proceed(request, request->step);
    else
        proceed(request);
}

/* The token may have been revoked during the wait. */
static bool poll_again(Request *request)
{
    return authenticate(request) && request->route->handler(request);
}

void flow_wake(Request *request)
{
    request->waiter.parked = false;
    if (request->answered)
        resume(request);
    else
        run_and_proceed(request, poll_again);
}
