/* Moments in time, and their one written form: 2026-01-31T09:30:00.000Z. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int64_t Millis; /* since 1970, in UTC */

#define LAST_MOMENT INT64_C(253402300799999) /* of the year 9999 */
#define NEVER INT64_MAX
#define SECOND INT64_C(1000)
#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

enum { TIMESTAMP_SIZE = sizeof "2026-01-31T09:30:00.000Z" };

void timestamp_format(Millis at, char out[TIMESTAMP_SIZE]);

/* Accepts only what timestamp_format writes, since the text of a time is hashed. */
bool timestamp_parse(const char *text, Millis *at);
