/* How long players have been able to play undisturbed. Nobody may lose for time that the server lost, or
 * that never passed because the wall clock was set. */
#pragma once

#include "base/timestamp.h"

typedef struct {
    Millis since_outage;     /* since the start, or the last failure or stall */
    Millis since_clock_step; /* NEVER if there has been none */
} Uptime;

/* The longest time limit that may be enforced now. After an outage everyone gets their whole limit again,
 * but an hour at most. After a step of the clock they get all of it, since no deadline can be believed. */
Millis uptime_longest_fair_limit(Uptime uptime);

/* All its times are on the steady clock. Whoever owns it must guard it with a lock. */
typedef struct {
    Millis outage_at, clock_step_at, heartbeat_at;
    Millis wall_offset; /* of the wall clock from the steady one, which only a step changes */
} UptimeWatch;

UptimeWatch uptime_watch_start(void);
void uptime_note_outage(UptimeWatch *watch);

/* Once it has been called, a second without another call is an outage. */
void uptime_heartbeat(UptimeWatch *watch);

/* Notices and logs any step of the wall clock up to this moment. */
Uptime uptime_now(UptimeWatch *watch);
