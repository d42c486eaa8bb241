#include "api/http/intake.h"

#include "api/http/flow.h"
#include "api/http/holdings.h"
#include "api/http/reply.h"
#include "api/http/server.h"
#include "api/routes.h"
#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    KIB = 1024,
    BODY_LIMIT = 64 * KIB,
    FILE_LIMIT = 16 * KIB * KIB,
    DISCARD_LIMIT = 2 * FILE_LIMIT, /* how much is read in order to be able to refuse it politely */
};

/* libmicrohttpd's timeout starts again with every byte, so a whole request has a deadline of ours. */
typedef struct Connection {
    LIST_ENTRY(Connection) all;
    int socket;
    Millis request_due;
} Connection;

int intake_socket(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static Connection *tracked_connection(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static Millis next_request_due(const Api *api)
{
    return steady_clock() + 2 * SECOND * api->settings.idle_seconds;
}

void intake_track_connection(void *context, struct MHD_Connection *connection, void **slot,
                             enum MHD_ConnectionNotificationCode change)
{
    Api *api = context;
    Connection *tracked = *slot;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = tracked = allocate_zeroed(sizeof *tracked);
        tracked->socket = intake_socket(connection);
        tracked->request_due = next_request_due(api);
        LIST_INSERT_HEAD(&api->connections, tracked, all);
        api->connection_count++;
    } else {
        LIST_REMOVE(tracked, all);
        free(tracked);
        api->connection_count--;
    }
}

void intake_drop_overdue(Api *api, Millis now)
{
    for (Connection *tracked = LIST_FIRST(&api->connections); tracked; tracked = LIST_NEXT(tracked, all)) {
        if (now >= tracked->request_due) {
            shutdown(tracked->socket, SHUT_RDWR);
            tracked->request_due = NEVER;
        }
    }
}

/* Left to itself, libmicrohttpd would turn %2F into a slash and cut a path at %00 before routing. */
size_t intake_keep_escaped(void *unused, struct MHD_Connection *connection, char *text)
{
    (void)unused, (void)connection;
    return strlen(text);
}

static enum MHD_Result note_header(void *context, enum MHD_ValueKind kind, const char *name,
                                   const char *value)
{
    (void)kind;
    Request *request = context;
    Headers *headers = &request->headers;
    const struct {
        const char *name, **slot;
        bool may_repeat;
    } known[] = {
        {"Authorization", &headers->authorization},         {"Content-Length", &headers->content_length},
        {"Transfer-Encoding", &headers->transfer_encoding}, {"Idempotency-Key", &headers->idempotency_key},
        {"Last-Event-ID", &headers->last_event_id},         {"If-None-Match", &headers->if_none_match, true},
        {"X-Forwarded-For", &headers->forwarded_for, true},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(name, known[i].name) != 0)
            continue;
        if (*known[i].slot && !known[i].may_repeat)
            fail(&request->fault, FAULT_BAD_REQUEST, "The %s header is given twice. Send it once.",
                 known[i].name);
        *known[i].slot = value ? value : "";
    }
    return MHD_YES;
}

/* A NUL would cut the text short, so it becomes a character that no name or value allows. */
static char *decoded(const char *text)
{
    char *copy = allocated(strdup(text ? text : ""));
    for (size_t i = MHD_http_unescape(copy); i > 0; i--)
        if (!copy[i - 1])
            copy[i - 1] = '?';
    return copy;
}

static enum MHD_Result note_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      const char *value)
{
    (void)kind;
    Request *request = context;
    if (!*name && !value)
        return MHD_YES;
    if (!request->query)
        request->query = json_object();
    char *plain_name = decoded(name), *plain_value = decoded(value);
    allocated(cJSON_AddStringToObject(request->query, plain_name, plain_value));
    free(plain_name);
    free(plain_value);
    return MHD_YES;
}

static bool within_limit(Request *request, size_t size)
{
    bool file = request->route->traits & READS_FILE;
    return size <= (file ? FILE_LIMIT : BODY_LIMIT) ||
           fail(&request->fault, FAULT_TOO_LARGE, "The body is larger than the %s that this route takes.",
                file ? "16 MiB" : "64 KiB");
}

/* libmicrohttpd accepts a length beside chunks, and hangs on any other encoding. */
static bool is_well_framed(Request *request)
{
    const Headers *headers = &request->headers;
    if (headers->transfer_encoding &&
        (headers->content_length || strcasecmp(headers->transfer_encoding, "chunked") != 0))
        return fail(&request->fault, FAULT_BAD_REQUEST,
                    "Send either Content-Length or Transfer-Encoding: chunked, and no other encoding.");
    return !headers->content_length || within_limit(request, strtoull(headers->content_length, NULL, 10));
}

/* An answer given now closes the connection, so only a body that must not be read gets one. */
static enum MHD_Result begin(Request *request)
{
    Api *api = request->api;
    struct MHD_Connection *connection = request->connection;
    api->request_count++;
    request->began_micros = steady_micros();
    routes_find(request);
    MHD_get_connection_values(connection, MHD_HEADER_KIND, note_header, request);
    MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, note_parameter, request);
    const struct sockaddr *peer =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    request->address = address_of_client(peer, request->headers.forwarded_for, &api->settings.proxies);
    if (api->stopping)
        fail(&request->fault, FAULT_UNAVAILABLE, "The server is stopping. Try again shortly.");
    if (api->stopping || request->fault.code == FAULT_BAD_REQUEST || !is_well_framed(request))
        return reply_send(request);
    if (!request->fault.code)
        flow_screen_upload(request);
    return MHD_YES;
}

/* No answer can be given in mid-upload, so after a refusal the rest is read and thrown away. */
static enum MHD_Result take_upload(Request *request, const char *upload, size_t size)
{
    request->received += size;
    if (request->fault.code || !within_limit(request, request->received) ||
        !holdings_add_upload(request, upload, size))
        holdings_drop_upload(request);
    return request->received <= DISCARD_LIMIT ? MHD_YES : MHD_NO;
}

enum MHD_Result intake_receive(void *api, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_size, void **slot)
{
    (void)version;
    Request *request = *slot;
    if (!request) {
        *slot = request = allocate_zeroed(sizeof *request);
        request->api = api;
        request->connection = connection;
        request->path = path;
        request->method = method;
        return begin(request);
    }
    size_t size = *upload_size;
    *upload_size = 0;
    if (size)
        return take_upload(request, upload, size);
    tracked_connection(connection)->request_due = NEVER;
    if (!request->fault.code && !request->answer.status)
        flow_begin(request);
    return request->suspended ? MHD_YES : reply_send(request);
}

void intake_complete(void *context, struct MHD_Connection *connection, void **slot,
                     enum MHD_RequestTerminationCode how)
{
    (void)how;
    Api *api = context;
    Request *request = *slot;
    if (!request)
        return;
    tracked_connection(connection)->request_due = next_request_due(api);
    waiters_remove(&api->waiters, request);
    api->request_count--;
    holdings_free(request);
    *slot = NULL;
}
