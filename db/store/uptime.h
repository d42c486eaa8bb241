/* Time since the last outage, and since the last clock step (a jump of the system clock). Players must not
 * lose on time because of either, so turn limits are not enforced during a grace period after them. */
#pragma once

#include "base/timestamp.h"

typedef struct {
    Millis since_outage;     /* since the start, or the last failure or stall */
    Millis since_clock_step; /* NEVER if there has been none */
} Uptime;

/* The longest turn limit that may be enforced now. A limit is enforced once that much time has passed since
 * the last outage (an hour is always enough), and since the last clock step. */
Millis uptime_max_turn_limit(Uptime uptime);

/* Detects outages and clock steps. Times are on the steady clock. Its owner must guard it with a lock. */
typedef struct {
    Millis outage_at, clock_step_at, heartbeat_at;
    Millis wall_offset; /* wall clock minus steady clock; only a clock step changes it */
} UptimeMonitor;

UptimeMonitor uptime_monitor_start(void);
void uptime_note_outage(UptimeMonitor *monitor);

/* Once it has been called, a second without another call is an outage. */
void uptime_heartbeat(UptimeMonitor *monitor);

/* The present Uptime. It also detects and logs a clock step. */
Uptime uptime_now(UptimeMonitor *monitor);
