#include "api/http/middleware.h"

#include "api/http/access.h"
#include "api/http/idempotency.h"
#include "api/request/preconditions.h"
#include "base/json_reader.h"

#include <string.h>

void run_handler(Request *request, Handler *step, Db *db)
{
    request->db = db;
    request->then = THEN_ANSWER;
    step(request);
    request_end_read(request);
}

/* Only the body tells whether a known key marks a retry, so idempotency_read_key counts the rate of those. A
 * file is costly to take in even then. */
bool middleware_admit(Request *request)
{
    static const Limit files_sent_again = {"too_many_files_sent_with_a_used_idempotency_key", 30, 120};
    const Route *route = request->route;
    if (!access_check(request))
        return false;
    request->key.known = route->limit && idempotency_key_is_known(request);
    if (request->key.known)
        return !(route->traits & READS_FILE) || limits_admit(request, &files_sent_again);
    return limits_admit(request, route->limit);
}

static bool parse_body(Request *request)
{
    GString *body = request->body;
    if (text_skip_spaces(body->str, body->str + body->len) == body->str + body->len)
        g_string_assign(body, "{}");
    request->json = json_parse(body->str, body->len, &request->fault);
    return request->json && (cJSON_IsObject(request->json) ||
                             fail(&request->fault, FAULT_MALFORMED_JSON, MESSAGE("body_not_object")));
}

/* A change to a game is held to the game's ETag when that is loaded. Nothing else that changes has one. */
static bool allows_change(Request *request)
{
    static const char of_a_game[] = "/v1/games/{id}";
    return !request->headers.if_match || request_is_read_only(request) ||
           strncmp(request->route->pattern, of_a_game, strlen(of_a_game)) == 0 ||
           preconditions_require(request, NULL);
}

bool middleware_run_all(Request *request)
{
    unsigned traits = request->route->traits;
    return (traits & READS_FILE ? access_check(request) : middleware_admit(request)) &&
           (!(traits & READS_BODY) || parse_body(request)) &&
           (traits & READS_QUERY || request_read_query(request, &(Field){0})) &&
           idempotency_read_key(request) && allows_change(request) && middleware_run_route(request);
}

bool middleware_run_route(Request *request)
{
    const Route *route = request->route;
    return route->pool == POOL_NONE ? route->handler(request)
                                    : request_on_worker(request, route->pool, route->handler);
}

bool middleware_resume_poll(Request *request)
{
    return access_check(request) && middleware_run_route(request);
}
