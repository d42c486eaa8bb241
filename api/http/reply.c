#include "api/http/reply.h"

#include "api/http/flow.h"
#include "api/http/holdings.h"
#include "api/http/server.h"
#include "api/logging.h"
#include "api/problem.h"
#include "api/routes.h"
#include "engine/base/memory.h"

#include <string.h>

enum { STREAM_BLOCK = 512 };

static void refill_stream(Request *request)
{
    Waiter *waiter = &request->waiter;
    Millis now = steady_clock();
    if (waiter->has_news) {
        waiter->has_news = false;
        flow_run_step(request, request->api->db);
    } else if (now >= waiter->wake_at) {
        buffer_add_text(&request->answer.body, ": heartbeat\n\n");
    }
    if (request->answer.body.size)
        waiter->wake_at = now + request->api->settings.heartbeat_seconds * SECOND;
}

/* Called only when the client has taken all that it was given, so a slow one costs no memory. Returning
 * 0 without suspending would spin. */
static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room)
{
    (void)position;
    Request *request = context;
    Buffer *pending = &request->answer.body;
    bool goes_on = request->answer.streams && !request->api->stopping && !request->waiter.hung_up;
    if (!pending->size && goes_on)
        refill_stream(request);
    if (request->fault.code)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    if (!pending->size && !(goes_on && request->answer.streams))
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (!pending->size) {
        buffer_free(pending);
        flow_suspend(request);
        request->waiter.parked = true;
        return 0;
    }
    size_t size = pending->size < room ? pending->size : room;
    memcpy(out, pending->bytes, size);
    pending->size -= size;
    memmove(pending->bytes, pending->bytes + size, pending->size);
    return (ssize_t)size;
}

static struct MHD_Response *build(Request *request)
{
    Answer *answer = &request->answer;
    struct MHD_Response *response = allocated(
        answer->streams
            ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, read_stream, request, NULL)
            : MHD_create_response_from_buffer(answer->body.size, answer->body.bytes, MHD_RESPMEM_PERSISTENT));
    if (answer->content_type)
        MHD_add_response_header(response, "Content-Type", answer->content_type);
    MHD_add_response_header(response, "Cache-Control", answer->caching ? answer->caching : "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Access-Control-Allow-Origin", "*");
    MHD_add_response_header(response, "Access-Control-Expose-Headers",
                            "ETag, Location, Retry-After, Allow, Content-Disposition");
    for (int i = 0; i < answer->header_count; i++)
        MHD_add_response_header(response, answer->headers[i].name, answer->headers[i].value);
    if (request->api->stopping)
        MHD_add_response_header(response, "Connection", "close");
    return response;
}

/* Nothing that the client wrote is logged, not even the path: a token could have strayed into it. */
static void log_answer(Request *request, int64_t micros)
{
    static const char *const methods[] = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", NULL};
    char address[INET6_ADDRSTRLEN];
    address_format(&request->address, address);
    cJSON *line = logging_begin(request->answer.status >= 500 ? "error" : "info", "request");
    json_put(line, "method",
             json_word(text_find_word(methods, request->method) == NONE ? "other" : request->method));
    json_put(line, "route", json_word(request->route->pattern));
    json_put(line, "game", json_text(request->game));
    json_put(line, "status", json_int(request->answer.status));
    json_put(line, "code", json_word(problem_code(request->fault.code)));
    json_put(line, "ms", json_int((micros + 500) / 1000));
    json_put(line, "address", json_word(address));
    json_write_line(line, &request->api->log_lines);
}

enum MHD_Result reply_send(Request *request)
{
    holdings_keep_only_answer(request);
    if (request->fault.code)
        problem_answer(request);
    request->answered = true;
    int64_t micros = steady_micros() - request->began_micros;
    metrics_count(request->api->metrics, request, micros);
    if (!request->api->settings.quiet)
        log_answer(request, micros);
    struct MHD_Response *response = build(request);
    enum MHD_Result queued =
        MHD_queue_response(request->connection, (unsigned)request->answer.status, response);
    MHD_destroy_response(response);
    return queued;
}
