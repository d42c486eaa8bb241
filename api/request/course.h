/* A request's private part: what its steps have asked for, for api/http/ to carry out. */
#pragma once

#include "api/request/request.h"

typedef enum { THEN_ANSWER, THEN_WRITE, THEN_WORK, THEN_WAIT, THEN_STREAM } Then;

typedef struct Course {
    /* Set by the server before a step. */
    Db *db;
    int64_t began_micros;
    bool must_not_wait; /* the server is stopping, or the client has gone */
    bool is_retry;      /* it repeats a request that was carried out, so it counts against no rate */
    Changes news;

    /* Set by the step. */
    bool reading;
    void (*release)(void *state);
    bool preconditions_checked;
    Then then;
    Step *step;
    WriteStep *write_step;
    Lane lane;
    Topic topic;
    Millis wait_until; /* on the steady clock */
    bool has_news;     /* a stream's step is to be run */
    bool is_behind;    /* and run again, when its turn comes */
} Course;

/* Frees the handler's state, or the answer so far. */
void course_drop_state(Request *request);
void course_drop_answer(Request *request);
