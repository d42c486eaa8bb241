/* Readers for query parameters, whose numbers and flags arrive as text. */
#pragma once

#include "base/fields.h"

enum { DEFAULT_PAGE = 50, LARGEST_PAGE = 200, LONGEST_WAIT = 60 };

FieldReader read_decimal, read_flag;

/* Reads a number from the path or a header, naming the field in a refusal. */
bool read_decimal_text(const Field *field, const char *text, Fault *fault);

/* The query parameters `limit` and `cursor`. A cursor is two numbers, opaque to clients. */
typedef struct {
    int limit;
    int64_t cursor[2];
} Paging;

Field limit_field(int *target);
FieldReader read_cursor;
cJSON *json_cursor(int64_t first, int64_t second);
