/* How a handler answers. Each returns true, unless a precondition fails. */
#pragma once

#include "api/request/preconditions.h"

bool answer_json(Request *request, int status, cJSON *json);
bool answer_empty(Request *request, int status);

/* Answers 200 with what the handler has put in `answer.body`. */
bool answer_as(Request *request, const char *content_type);

/* The same, with an ETag. It answers 304 if the client has that body already, and checks If-Match. */
bool answer_tagged(Request *request, const char *content_type);

/* The same, where the body's tag is known already. */
bool answer_with_tag(Request *request, const char *content_type, const Tag *tag);

__attribute__((format(printf, 3, 4))) void answer_header(Request *request, const char *name,
                                                         const char *format, ...);

/* Handlers that answer 204, and 202. */
Handler answer_done, answer_accepted;
