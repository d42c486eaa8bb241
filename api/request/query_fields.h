/* Readers for query parameters, whose numbers and flags arrive as text. */
#pragma once

#include "base/fields.h"

enum { DEFAULT_PAGE = 50, LARGEST_PAGE = 200, LONGEST_WAIT = 60 };

FieldReader read_decimal, read_flag;

/* The place that a page of a list ends at: two numbers, opaque to clients. The target is int64_t[2]. */
FieldReader read_cursor;
cJSON *json_cursor(int64_t first, int64_t second);
