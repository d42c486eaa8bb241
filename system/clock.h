/* The machine's two clocks. */
#pragma once

#include "base/timestamp.h"

#include <time.h>

/* The time of day, which may be set forward or back at any moment. */
Millis wall_clock(void);

/* CLOCK_MONOTONIC, for durations. */
Millis steady_clock(void);
int64_t steady_micros(void);

/* The steady clock's reading after `length`, as pthread_cond_timedwait takes it. */
struct timespec steady_deadline(Millis length);
