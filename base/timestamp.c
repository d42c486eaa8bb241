#include "base/timestamp.h"

#include <string.h>
#include <time.h>

static void put_digits(char *out, int width, int number)
{
    for (; width > 0; number /= 10)
        out[--width] = (char)('0' + number % 10);
}

/* Every event and answer carries times, and strftime would cost more than the rest of an event. */
void timestamp_format(Millis at, char out[TIMESTAMP_SIZE])
{
    memcpy(out, "0000-00-00T00:00:00.000Z", TIMESTAMP_SIZE);
    time_t seconds = at / SECOND;
    struct tm parts;
    if (at < 0 || !gmtime_r(&seconds, &parts))
        return;
    put_digits(out, 4, parts.tm_year + 1900);
    put_digits(out + 5, 2, parts.tm_mon + 1);
    put_digits(out + 8, 2, parts.tm_mday);
    put_digits(out + 11, 2, parts.tm_hour);
    put_digits(out + 14, 2, parts.tm_min);
    put_digits(out + 17, 2, parts.tm_sec);
    put_digits(out + 20, 3, (int)(at % SECOND));
}

bool timestamp_parse(const char *text, Millis *at)
{
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S.", &parts);
    if (!rest || strspn(rest, "0123456789") != 3)
        return false;
    int thousandths = (rest[0] - '0') * 100 + (rest[1] - '0') * 10 + (rest[2] - '0');
    *at = timegm(&parts) * SECOND + thousandths;
    char again[TIMESTAMP_SIZE];
    timestamp_format(*at, again);
    return *at >= 0 && strcmp(again, text) == 0;
}
