/* Walks through JSON of any size in little memory: the caller enters the large objects and arrays, and has
 * each small value built or skipped. It is as strict as json_parse. After a syntax error, nothing more is
 * found. */
#pragma once

#include "base/input.h"
#include "base/json.h"

enum { JSON_LARGEST_BUILT = 256 * 1024 }; /* bytes of text */

/* Start from {input}. */
typedef struct {
    Input *input;
    int depth;
    bool just_entered;
    const char *complaint; /* the syntax error, if there has been one; it lies at the input's offset */
} JsonStream;

/* Between whole values: whether there is another. */
bool json_stream_has_more(JsonStream *stream);

/* Enters the next value, if it begins with `bracket`: { or [. */
bool json_stream_enter(JsonStream *stream, char bracket);

/* These come to the next value of an array or object, or leave that and return false. `which` is the place
 * of the member's name among `names`, or NONE. */
bool json_stream_item(JsonStream *stream);
bool json_stream_member(JsonStream *stream, const char *const *names, int *which);

/* The next value, for the caller to free. Null if it is malformed, or was skipped for being too large. */
cJSON *json_stream_build(JsonStream *stream);
void json_stream_skip(JsonStream *stream);
