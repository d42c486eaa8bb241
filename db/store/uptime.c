#include "db/store/uptime.h"

#include "system/clock.h"
#include "system/logging.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_HEARTBEAT_GAP = 1000, MIN_CLOCK_STEP = 500, MAX_READ_SKEW = 20 };

Millis uptime_max_turn_limit(Uptime uptime)
{
    bool outage_counts = uptime.since_outage < HOUR && uptime.since_outage < uptime.since_clock_step;
    return outage_counts ? uptime.since_outage : uptime.since_clock_step;
}

/* A pause between reading the two clocks would look like a step. */
static Millis wall_offset(void)
{
    for (;;) {
        Millis before = steady_clock(), wall = wall_clock();
        if (steady_clock() - before < MAX_READ_SKEW)
            return wall - before;
    }
}

UptimeMonitor uptime_monitor_start(void)
{
    return (UptimeMonitor){steady_clock(), NEVER, NEVER, wall_offset()};
}

void uptime_note_outage(UptimeMonitor *monitor)
{
    monitor->outage_at = steady_clock();
}

static Millis since_heartbeat(const UptimeMonitor *monitor)
{
    return monitor->heartbeat_at == NEVER ? 0 : steady_clock() - monitor->heartbeat_at;
}

void uptime_heartbeat(UptimeMonitor *monitor)
{
    Millis stall = since_heartbeat(monitor);
    monitor->heartbeat_at = steady_clock();
    if (stall <= MAX_HEARTBEAT_GAP)
        return;
    uptime_note_outage(monitor);
    logging_say("warn", "stalled",
                "The server answered nobody for %" PRId64 " ms. Turn clocks get a grace period.", stall);
}

Uptime uptime_now(UptimeMonitor *monitor)
{
    Millis offset = wall_offset(), step = offset - monitor->wall_offset, now = steady_clock();
    monitor->wall_offset = offset;
    if (llabs(step) >= MIN_CLOCK_STEP) {
        monitor->clock_step_at = now;
        logging_say(
            "warn", "clock_stepped",
            "The system clock has been set %s by %.1f s. Every running turn gets its whole time again.",
            step > 0 ? "forward" : "back", (double)llabs(step) / SECOND);
    }
    return (Uptime){since_heartbeat(monitor) > MAX_HEARTBEAT_GAP ? 0 : now - monitor->outage_at,
                    monitor->clock_step_at == NEVER ? NEVER : now - monitor->clock_step_at};
}
