#include "db/store/health.h"

#include "system/clock.h"

enum {
    STALL_MILLIS = 1000, /* a longer transaction counts as an outage (uptime.h) */
    HANG_MILLIS = 3000,  /* a longer one counts as a failure, though it reports no error */
};

void health_init(Health *health)
{
    *health = (Health){.status.healthy = true, .uptime = uptime_monitor_start(), .busy_since = NEVER};
    pthread_mutex_init(&health->lock, NULL);
}

static bool is_busy_longer_than(const Health *health, Millis length)
{
    return steady_clock() - length > health->busy_since;
}

StoreStatus health_status(Health *health)
{
    pthread_mutex_lock(&health->lock);
    StoreStatus status = health->status;
    if (is_busy_longer_than(health, HANG_MILLIS)) {
        status.healthy = false;
        fail(&status.failure, FAULT_UNAVAILABLE, MESSAGE("disk_hangs"));
    }
    if (!status.healthy || is_busy_longer_than(health, STALL_MILLIS))
        uptime_note_outage(&health->uptime);
    status.uptime = uptime_now(&health->uptime);
    pthread_mutex_unlock(&health->lock);
    return status;
}

void health_note_busy(Health *health, bool busy)
{
    pthread_mutex_lock(&health->lock);
    if (is_busy_longer_than(health, STALL_MILLIS))
        uptime_note_outage(&health->uptime);
    health->busy_since = busy ? steady_clock() : NEVER;
    pthread_mutex_unlock(&health->lock);
}

void health_note_commit(Health *health, int events)
{
    pthread_mutex_lock(&health->lock);
    if (!health->status.healthy)
        uptime_note_outage(&health->uptime);
    health->status.healthy = true;
    health->status.files_lost = false;
    health->status.commits++;
    health->status.events += events;
    pthread_mutex_unlock(&health->lock);
}

void health_note_failure(Health *health, const Fault *failure, bool files_lost)
{
    pthread_mutex_lock(&health->lock);
    health->status.healthy = false;
    health->status.files_lost = files_lost;
    health->status.failures++;
    health->status.failure = *failure;
    pthread_mutex_unlock(&health->lock);
}

void health_note_replicated(Health *health, Millis replicated_at)
{
    pthread_mutex_lock(&health->lock);
    health->status.replicated_at = replicated_at;
    pthread_mutex_unlock(&health->lock);
}

void health_heartbeat(Health *health)
{
    pthread_mutex_lock(&health->lock);
    uptime_heartbeat(&health->uptime);
    pthread_mutex_unlock(&health->lock);
}
