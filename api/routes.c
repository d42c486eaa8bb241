#include "api/routes.h"

#include "api/handlers/handlers.h"
#include "engine/base/memory.h"

#include <microhttpd.h>
#include <string.h>

enum { CHANGES_GAME = NEEDS_TOKEN | READS_BODY | HONOURS_KEY, HEAVY_WORK = RUNS_ON_WORKER | IS_HEAVY };

/* The first pattern that fits a path owns it. Routes with one pattern stand together. */
const Route ROUTES[] = {
    {"GET", "/v1/games", list_games, READS_QUERY | RUNS_ON_WORKER},
    {"POST", "/v1/games", create_game, CHANGES_GAME, LIMIT_GAMES},
    {"POST", "/v1/games/import", import_game, NEEDS_TOKEN | READS_FILE | HONOURS_KEY | HEAVY_WORK,
     LIMIT_IMPORTS},
    {"GET", "/v1/games/{id}", get_game, READS_QUERY},
    {"POST", "/v1/games/{id}/roll", roll_dice, CHANGES_GAME},
    {"POST", "/v1/games/{id}/moves", make_moves, CHANGES_GAME},
    {"POST", "/v1/games/{id}/preview", preview_moves, READS_BODY},
    {"POST", "/v1/games/{id}/resign", resign_seat, CHANGES_GAME},
    {"POST", "/v1/games/{id}/seats", take_seat, CHANGES_GAME, LIMIT_JOINS},
    {"DELETE", "/v1/games/{id}/seats/{seat}", free_seat, NEEDS_TOKEN},
    {"POST", "/v1/games/{id}/cancel", cancel_game, CHANGES_GAME},
    {"GET", "/v1/games/{id}/invite", get_invite, NEEDS_TOKEN},
    {"GET", "/v1/games/{id}/events", list_events, READS_QUERY},
    {"GET", "/v1/games/{id}/stream", stream_events, READS_QUERY | REFUSES_HEAD},
    {"GET", "/v1/games/{id}/hint", get_hint, READS_QUERY | RUNS_ON_WORKER, LIMIT_HINTS},
    {"GET", "/v1/games/{id}/messages", list_messages, NEEDS_TOKEN | READS_QUERY},
    {"POST", "/v1/games/{id}/messages", post_message, CHANGES_GAME, LIMIT_CHAT},
    {"GET", "/v1/games/{id}/export", export_game, READS_QUERY | HEAVY_WORK},
    {"GET", "/v1/games/{id}/audit", audit_game, HEAVY_WORK},
    {"POST", "/v1/players", create_player, READS_BODY, LIMIT_PLAYERS},
    {"GET", "/v1/me", get_me, NEEDS_TOKEN},
    {"PATCH", "/v1/me", rename_me, NEEDS_TOKEN | READS_BODY},
    {"DELETE", "/v1/me", erase_me, NEEDS_TOKEN},
    {"GET", "/v1/me/games", list_my_games, NEEDS_TOKEN | READS_QUERY | RUNS_ON_WORKER},
    {"GET", "/v1/me/tokens", list_tokens, NEEDS_TOKEN | READS_QUERY},
    {"POST", "/v1/me/tokens", issue_token, NEEDS_TOKEN | READS_BODY},
    {"DELETE", "/v1/me/tokens/{id}", revoke_token, NEEDS_TOKEN},
    {"GET", "/v1/rulesets", list_rulesets},
    {"GET", "/v1/rulesets/{id}", get_ruleset},
    {"GET", "/healthz", get_health},
    {"GET", "/metrics", get_metrics},
    {"GET", "/openapi.json", get_openapi},
    /* Links pick up parameters on their travels, so pages ignore them. */
    {"GET", "/", get_page, READS_QUERY},
    {"GET", "/games/{id}", get_page, READS_QUERY},
    {"GET", "/web/{path}", get_web_file, READS_QUERY},
    {"other", "other"},
};

const int ROUTE_COUNT = COUNT_OF(ROUTES);

/* Decoded only now, so that an escaped slash or NUL cannot change the route. One that is too long or
 * holds a NUL is left empty, and so names nothing. */
static void keep_parameter(const char *text, size_t length, char out[PARAMETER_SIZE])
{
    text_copy(out, length < PARAMETER_SIZE ? length + 1 : 1, text);
    if (MHD_http_unescape(out) != strlen(out))
        out[0] = '\0';
}

static bool fits(const char *pattern, Request *request)
{
    const char *path = request->path;
    for (int parameter = 0; *pattern;) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = strcspn(path, strcmp(pattern, "{path}") == 0 ? "" : "/");
        if (!length)
            return false;
        keep_parameter(path, length, request->parameters[parameter++]);
        path += length;
        pattern = strchr(pattern, '}') + 1;
    }
    return !*path;
}

static bool allows_head(const Route *route)
{
    return strcmp(route->method, "GET") == 0 && !(route->traits & REFUSES_HEAD);
}

static bool refuse_method(Request *request, const Route *first)
{
    Buffer allowed = {0};
    for (const Route *route = first; strcmp(route->pattern, first->pattern) == 0; route++) {
        list_word(&allowed, route->method);
        if (allows_head(route))
            list_word(&allowed, "HEAD");
    }
    list_word(&allowed, "OPTIONS");
    answer_header(request, "Allow", "%s", allowed.bytes);
    fail(&request->fault, FAULT_METHOD_NOT_ALLOWED, "%s allows only %s.", first->pattern, allowed.bytes);
    buffer_free(&allowed);
    return false;
}

/* Any path passes, so that a page can read even the 404 that follows. */
static bool answer_preflight(Request *request)
{
    answer_header(request, "Access-Control-Allow-Methods", "GET, HEAD, POST, PATCH, DELETE, OPTIONS");
    answer_header(request, "Access-Control-Allow-Headers",
                  "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *");
    answer_header(request, "Access-Control-Max-Age", "86400");
    return answer_empty(request, 204);
}

bool routes_find(Request *request)
{
    request->route = &ROUTES[ROUTE_COUNT - 1];
    if (strcmp(request->method, "OPTIONS") == 0)
        return answer_preflight(request);
    const Route *first = ROUTES;
    while (first->handler && !fits(first->pattern, request))
        first++;
    if (!first->handler)
        return fail(&request->fault, FAULT_NOT_FOUND,
                    "There is no such route. /openapi.json lists them all.");
    bool head = strcmp(request->method, "HEAD") == 0;
    for (const Route *route = first; strcmp(route->pattern, first->pattern) == 0; route++) {
        if (head ? allows_head(route) : strcmp(route->method, request->method) == 0) {
            request->route = route;
            return true;
        }
    }
    return refuse_method(request, first);
}
