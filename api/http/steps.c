#include "api/http/steps.h"

#include "api/http/access.h"
#include "api/http/keys.h"
#include "api/request/preconditions.h"

#include <string.h>

void steps_run(Exchange *exchange, Step *step, Db *db)
{
    exchange->course.db = db;
    exchange->course.then = THEN_ANSWER;
    step(&exchange->request);
    request_end_reading(&exchange->request);
}

/* Only the body tells whether a known key marks a retry, so keys_read counts the rate of those. A file is
 * costly to take in even then. */
bool steps_admit(Request *request)
{
    static const Limit files_sent_again = {"files sent with a used Idempotency-Key", 30, 120};
    const Route *route = request->route;
    if (!access_check(request))
        return false;
    exchange_of(request)->key.known = route->limit && keys_is_known(request);
    if (exchange_of(request)->key.known)
        return !(route->traits & READS_FILE) || limits_admit(request, &files_sent_again);
    return limits_admit(request, route->limit);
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

/* A change to a game is held to the game's ETag when that is loaded. Nothing else that changes has one. */
static bool allows_change(Request *request)
{
    static const char of_a_game[] = "/v1/games/{id}";
    return !request->headers.if_match || request_only_reads(request) ||
           strncmp(request->route->pattern, of_a_game, strlen(of_a_game)) == 0 ||
           preconditions_require(request, NULL);
}

bool steps_begin(Request *request)
{
    unsigned traits = request->route->traits;
    return (traits & READS_FILE ? access_check(request) : steps_admit(request)) &&
           (!(traits & READS_BODY) || parse_body(request)) &&
           (traits & READS_QUERY || request_read_query(request, &(Field){0})) &&
           keys_read(exchange_of(request)) && allows_change(request) && steps_run_handler(request);
}

bool steps_run_handler(Request *request)
{
    const Route *route = request->route;
    return route->lane == LANE_HTTP ? route->handler(request)
                                    : request_on_worker(request, route->lane, route->handler);
}

bool steps_poll_again(Request *request)
{
    return access_check(request) && steps_run_handler(request);
}
