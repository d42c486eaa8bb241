

#include "api/request/request.h"
#include "base/memory.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

Db *request_db(Request *request)
{
    if (!request->reading)
        db_begin_read(request->db);
    request->reading = true;
    return request->db;
}

bool request_end_read(Request *request)
{
    bool was_reading = request->reading;
    request->reading = false;
    return !was_reading || db_end_read(request->db, &request->fault);
}

Db *request_idle_db(Request *request)
{
    request_end_read(request);
    return request->db;
}

void *request_new_state(Request *request, size_t size, void (*release)(void *state))
{
    g_assert(!request->state);
    request->state = g_malloc0(size);
    request->release = release;
    return request->state;
}

void request_drop_state(Request *request)
{
    if (request->state && request->release)
        request->release(request->state);
    g_free(request->state);
    request->state = NULL;
}

void request_drop_body(Request *request)
{
    if (request->body)
        g_string_free(g_steal_pointer(&request->body), true);
    cJSON_Delete(g_steal_pointer(&request->json));
}

void request_drop_answer(Request *request)
{
    Answer *answer = &request->answer;
    while (answer->header_count)
        g_free(answer->headers[--answer->header_count].value);
    g_string_free(answer->body, true);
    *answer = (Answer){.body = g_string_new("")};
}

bool request_read_body(Request *request, const Field *fields)
{
    return fields_read(request->json, fields, &request->fault);
}

bool request_read_query(Request *request, const Field *fields)
{
    return !request->query || fields_read(request->query, fields, &request->fault);
}

bool request_is_read_only(const Request *request)
{
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}

bool request_write(Request *request, WriteHandler *write, Handler *then)
{
    request->then = THEN_WRITE;
    request->write_handler = write;
    request->handler = then;
    return true;
}

bool request_on_worker(Request *request, Pool pool, Handler *step)
{
    g_assert(pool != POOL_NONE);
    request->then = THEN_WORK;
    request->pool = pool;
    request->handler = step;
    return true;
}

static Millis end_of_wait(const Request *request, int seconds)
{
    return request->began_micros / 1000 + seconds * SECOND;
}

bool request_may_wait(const Request *request, int seconds)
{
    return !request->must_not_wait && steady_clock() < end_of_wait(request, seconds);
}

bool request_wait(Request *request, Topic topic, int seconds)
{
    request->then = THEN_WAIT;
    request->topic = topic;
    request->wait_until = end_of_wait(request, seconds);
    return true;
}

bool request_stream(Request *request, Topic topic, Handler *step)
{
    request->then = THEN_STREAM;
    request->topic = topic;
    request->handler = step;
    return true;
}

void request_stream_again(Request *request)
{
    request->is_behind = true;
}
