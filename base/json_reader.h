/* The one way in for JSON from outside. It checks the text, refusing all that cJSON would let through: broken
 * UTF-8, NULs, loose numbers and deep nesting. cJSON then builds it. Duplicate keys are left for fields_read.
 */
#pragma once

#include "base/input.h"
#include "base/json.h"

/* Parses text that is one value. Null on failure. */
cJSON *json_parse(const char *text, size_t size, Fault *fault);

/* For JSON of any size in little memory: the caller enters the large objects and arrays, and has each small
 * value built or skipped. After an error, nothing more is found. Start from {input}. */
typedef struct {
    Input *input;
    int depth;
    bool just_entered;
    const char *error; /* the id of its message; it lies at the input's offset */
} JsonReader;

/* Enters the next value, if it begins with `bracket`: { or [. */
bool json_enter(JsonReader *reader, char bracket);

/* These come to the next value of an array or object, or leave that and return false. `which` is the place
 * of the member's name among `names`, or NONE. */
bool json_next_item(JsonReader *reader);
bool json_next_member(JsonReader *reader, const char *const *names, int *which);

/* The next value, for the caller to free. Null if it is malformed, or longer than INPUT_MAX_KEPT. */
cJSON *json_build(JsonReader *reader);
void json_skip(JsonReader *reader);

/* Refuses if the reader has met an error. */
bool json_require_no_error(const JsonReader *reader, Fault *fault);
