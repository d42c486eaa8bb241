#include "system/clock.h"

#include <glib.h>

Millis wall_clock(void)
{
    return g_get_real_time() / 1000;
}

Millis steady_clock(void)
{
    return steady_micros() / 1000;
}

int64_t steady_micros(void)
{
    return g_get_monotonic_time();
}

struct timespec steady_deadline(Millis length)
{
    int64_t micros = steady_micros() + 1000 * length;
    return (struct timespec){micros / 1000000, micros % 1000000 * 1000};
}
