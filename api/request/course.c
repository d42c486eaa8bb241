/* The functions of request.h, which do no more than read and write the course. */
#include "api/request/course.h"

#include "base/memory.h"
#include "system/clock.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

Db *request_db(Request *request)
{
    Course *course = request->course;
    if (!course->reading)
        db_begin_reading(course->db);
    course->reading = true;
    return course->db;
}

bool request_end_reading(Request *request)
{
    Course *course = request->course;
    bool was_reading = course->reading;
    course->reading = false;
    return !was_reading || db_end_reading(course->db, &request->fault);
}

Db *request_idle_db(Request *request)
{
    request_end_reading(request);
    return request->course->db;
}

void *request_keep(Request *request, size_t size, void (*release)(void *state))
{
    assert(!request->state);
    request->state = allocate_zeroed(size);
    request->course->release = release;
    return request->state;
}

void course_drop_state(Request *request)
{
    if (request->state && request->course->release)
        request->course->release(request->state);
    free(request->state);
    request->state = NULL;
}

void course_drop_answer(Request *request)
{
    Answer *answer = &request->answer;
    while (answer->header_count)
        free(answer->headers[--answer->header_count].value);
    buffer_free(&answer->body);
    *answer = (Answer){0};
}

bool request_read_body(Request *request, const Field *fields)
{
    return fields_read(request->json, fields, &request->fault);
}

bool request_read_query(Request *request, const Field *fields)
{
    return !request->query || fields_read(request->query, fields, &request->fault);
}

Share request_share(const Request *request)
{
    Address subscriber = address_subscriber(&request->address);
    return share_of(&subscriber, sizeof subscriber);
}

bool request_only_reads(const Request *request)
{
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}

bool request_write(Request *request, WriteStep *write, Step *then)
{
    request->course->then = THEN_WRITE;
    request->course->write_step = write;
    request->course->step = then;
    return true;
}

bool request_on_worker(Request *request, Lane lane, Step *step)
{
    assert(lane != LANE_HTTP);
    request->course->then = THEN_WORK;
    request->course->lane = lane;
    request->course->step = step;
    return true;
}

static Millis end_of_wait(const Request *request, int seconds)
{
    return request->course->began_micros / 1000 + seconds * SECOND;
}

bool request_may_wait(const Request *request, int seconds)
{
    return !request->course->must_not_wait && steady_clock() < end_of_wait(request, seconds);
}

bool request_wait(Request *request, Topic topic, int seconds)
{
    request->course->then = THEN_WAIT;
    request->course->topic = topic;
    request->course->wait_until = end_of_wait(request, seconds);
    return true;
}

bool request_stream(Request *request, Topic topic, Step *step)
{
    request->course->then = THEN_STREAM;
    request->course->topic = topic;
    request->course->step = step;
    return true;
}

void request_stream_again(Request *request)
{
    request->course->is_behind = true;
}

const Changes *request_news(const Request *request)
{
    return &request->course->news;
}
