#include "api/http/steps.h"

#include "api/http/access.h"
#include "api/http/keys.h"
#include "api/request/preconditions.h"
#include "base/json_reader.h"

#include <string.h>

void steps_run(Request *request, Step *step, Db *db)
{
    request->db = db;
    request->then = THEN_ANSWER;
    step(request);
    request_end_reading(request);
}

/* Only the body tells whether a known key marks a retry, so keys_read counts the rate of those. A file is
 * costly to take in even then. */
bool steps_admit(Request *request)
{
    static const Limit files_sent_again = {"too_many_files_sent_with_a_used_idempotency_key", 30, 120};
    const Route *route = request->route;
    if (!access_check(request))
        return false;
    request->key.known = route->limit && keys_is_known(request);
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
    return !request->headers.if_match || request_only_reads(request) ||
           strncmp(request->route->pattern, of_a_game, strlen(of_a_game)) == 0 ||
           preconditions_require(request, NULL);
}

bool steps_begin(Request *request)
{
    unsigned traits = request->route->traits;
    return (traits & READS_FILE ? access_check(request) : steps_admit(request)) &&
           (!(traits & READS_BODY) || parse_body(request)) &&
           (traits & READS_QUERY || request_read_query(request, &(Field){0})) && keys_read(request) &&
           allows_change(request) && steps_run_handler(request);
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
