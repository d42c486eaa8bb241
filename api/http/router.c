#include "api/http/router.h"

#include "api/http/access.h"

#include <microhttpd.h>
#include <string.h>

static const Route NO_ROUTE = {"other", "other"};

/* Decoded only now, so that an escaped slash or NUL cannot change the route. One that is too long or
 * holds a NUL is left empty, and so names nothing. */
static void keep_parameter(const char *text, size_t length, char out[PARAMETER_SIZE])
{
    text_copy(out, length < PARAMETER_SIZE ? length + 1 : 1, text);
    if (MHD_http_unescape(out) != strlen(out))
        out[0] = '\0';
}

/* How many of the path's characters the pattern spells out; NONE if it does not fit. */
static int fit(const char *pattern, const char *path, char (*parameters)[PARAMETER_SIZE])
{
    int fixed = 0;
    while (*pattern) {
        if (*pattern != '{') {
            if (*pattern++ != *path++)
                return NONE;
            fixed++;
            continue;
        }
        size_t length = strcspn(path, strcmp(pattern, "{path}") == 0 ? "" : "/");
        if (!length)
            return NONE;
        if (parameters)
            keep_parameter(path, length, *parameters++);
        path += length;
        pattern = strchr(pattern, '}') + 1;
    }
    return *path ? NONE : fixed;
}

static bool asks_for_page(const Request *request)
{
    bool reads = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    return reads && request->headers.accept && strstr(request->headers.accept, "text/html") &&
           strncmp(request->path, "/v1/", strlen("/v1/")) != 0;
}

/* The pattern that fits every path is only for a browser that asks for a page. */
static const char *best_pattern(const Request *request)
{
    const char *best = NULL;
    int most = NONE;
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->handler; route++) {
            int fixed = access_offers(request, route) ? fit(route->pattern, request->path, NULL) : NONE;
            best = fixed > most ? route->pattern : best;
            most = fixed > most ? fixed : most;
        }
    }
    return best && strcmp(best, "/{path}") == 0 && !asks_for_page(request) ? NULL : best;
}

static const Route *route_for(const char *pattern, const char *method)
{
    bool head = strcmp(method, "HEAD") == 0;
    for (const Route *const *table = ROUTE_TABLES; *table; table++)
        for (const Route *route = *table; route->handler; route++)
            if (strcmp(route->pattern, pattern) == 0 && strcmp(route->method, head ? "GET" : method) == 0)
                return head && route->traits & REFUSES_HEAD ? NULL : route;
    return NULL;
}

static void refuse_method(Request *request, const char *pattern)
{
    static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", NULL};
    Buffer allowed = {0};
    for (const char *const *method = methods; *method; method++)
        if (route_for(pattern, *method))
            list_word(&allowed, *method);
    list_word(&allowed, "OPTIONS");
    answer_header(request, "Allow", "%s", allowed.bytes);
    fail(&request->fault, FAULT_METHOD_NOT_ALLOWED, "%s allows only %s.", pattern, allowed.bytes);
    buffer_free(&allowed);
}

/* Any path passes, so that a page can read even the 404 that follows. */
static void answer_preflight(Request *request)
{
    answer_header(request, "Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, PATCH, DELETE, OPTIONS");
    answer_header(request, "Access-Control-Allow-Headers",
                  "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, *");
    answer_header(request, "Access-Control-Max-Age", "86400");
    answer_empty(request, 204);
}

void router_find(Request *request)
{
    const char *pattern = best_pattern(request);
    const Route *route = pattern ? route_for(pattern, request->method) : NULL;
    request->route = route ? route : &NO_ROUTE;
    if (route)
        fit(pattern, request->path, request->parameters);
    else if (strcmp(request->method, "OPTIONS") == 0)
        answer_preflight(request);
    else if (pattern)
        refuse_method(request, pattern);
    else
        fail(&request->fault, FAULT_NOT_FOUND, "There is no such route. /openapi.json lists them all.");
}
