#include "db/store/uptime.h"

#include "system/clock.h"
#include "system/logging.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_SILENCE = 1000, SMALLEST_STEP = 500, SAME_MOMENT = 20 };

Millis uptime_longest_fair_limit(Uptime uptime)
{
    bool outage_counts = uptime.since_outage < HOUR && uptime.since_outage < uptime.since_clock_step;
    return outage_counts ? uptime.since_outage : uptime.since_clock_step;
}

/* A pause between reading the two clocks would look like a step. */
static Millis wall_offset(void)
{
    for (;;) {
        Millis before = steady_clock(), wall = wall_clock();
        if (steady_clock() - before < SAME_MOMENT)
            return wall - before;
    }
}

UptimeWatch uptime_watch_start(void)
{
    return (UptimeWatch){steady_clock(), NEVER, NEVER, wall_offset()};
}

void uptime_note_outage(UptimeWatch *watch)
{
    watch->outage_at = steady_clock();
}

static Millis silence(const UptimeWatch *watch)
{
    return watch->heartbeat_at == NEVER ? 0 : steady_clock() - watch->heartbeat_at;
}

void uptime_heartbeat(UptimeWatch *watch)
{
    Millis stall = silence(watch);
    watch->heartbeat_at = steady_clock();
    if (stall <= LONGEST_SILENCE)
        return;
    uptime_note_outage(watch);
    logging_say("warn", "stalled", "The server answered nobody for %" PRId64 " ms. Clocks get their grace.",
                stall);
}

Uptime uptime_now(UptimeWatch *watch)
{
    Millis offset = wall_offset(), step = offset - watch->wall_offset, now = steady_clock();
    watch->wall_offset = offset;
    if (llabs(step) >= SMALLEST_STEP) {
        watch->clock_step_at = now;
        logging_say(
            "warn", "clock_stepped",
            "The system clock has been set %s by %.1f s. Every running turn gets its whole time again.",
            step > 0 ? "on" : "back", (double)llabs(step) / SECOND);
    }
    return (Uptime){silence(watch) > LONGEST_SILENCE ? 0 : now - watch->outage_at,
                    watch->clock_step_at == NEVER ? NEVER : now - watch->clock_step_at};
}
