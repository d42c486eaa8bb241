#include "system/clock.h"

static int64_t micros_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

Millis wall_clock(void)
{
    return micros_on(CLOCK_REALTIME) / 1000;
}

Millis steady_clock(void)
{
    return steady_micros() / 1000;
}

int64_t steady_micros(void)
{
    return micros_on(CLOCK_MONOTONIC);
}

struct timespec steady_deadline(Millis length)
{
    int64_t micros = steady_micros() + 1000 * length;
    return (struct timespec){micros / 1000000, micros % 1000000 * 1000};
}
