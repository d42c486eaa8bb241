#include "api/limits.h"

#include "api/http/server.h"
#include "engine/base/memory.h"

#include <sodium.h>
#include <string.h>

/* Only what has no player is counted by address, since a whole festival may share one. */
static const struct {
    const char *what;
    int burst, an_hour;
    bool by_address;
} RATES[] = {
    [LIMIT_PLAYERS] = {"new players from this address", 200, 600, true},
    [LIMIT_GAMES] = {"new games", 300, 600},
    [LIMIT_JOINS] = {"attempts to take a seat", 300, 600},
    [LIMIT_CHALLENGES] = {"challenges", 100, 120},
    [LIMIT_IMPORTS] = {"imports", 30, 120},
    [LIMIT_HINTS] = {"hints for this address", 600, 18000, true},
    [LIMIT_CHAT] = {"messages", 60, 1800},
};

enum { SETS = 8192, WAYS = 4 };

/* A token bucket, kept as the time at which it will be full again. */
typedef struct {
    uint64_t owner;
    Millis full_at;
} Bucket;

struct Limits {
    uint8_t key[crypto_shorthash_KEYBYTES];
    Bucket buckets[SETS][WAYS];
};

Limits *limits_new(void)
{
    Limits *limits = allocate_zeroed(sizeof *limits);
    crypto_shorthash_keygen(limits->key);
    return limits;
}

/* A newcomer takes over the fullest bucket of its set, whose owner loses least by being forgotten. */
static Bucket *bucket_for(Limits *limits, const Request *request, Limit limit)
{
    uint8_t name[1 + ID_SIZE] = {(uint8_t)limit};
    if (RATES[limit].by_address)
        memcpy(name + 1, &request->address, address_subscriber_size(&request->address));
    else
        text_copy((char *)name + 1, ID_SIZE, request->player);
    uint64_t owner;
    crypto_shorthash((uint8_t *)&owner, name, sizeof name, limits->key);
    Bucket *set = limits->buckets[owner % SETS], *fullest = set;
    for (Bucket *bucket = set; bucket < set + WAYS; bucket++) {
        if (bucket->owner == owner)
            return bucket;
        if (bucket->full_at < fullest->full_at)
            fullest = bucket;
    }
    *fullest = (Bucket){owner};
    return fullest;
}

bool limits_admit(Request *request, Limit limit)
{
    if (limit == LIMIT_NONE || request->api->settings.no_rate_limit)
        return true;
    Bucket *bucket = bucket_for(request->api->limits, request, limit);
    Millis now = steady_clock(), interval = HOUR / RATES[limit].an_hour;
    Millis full_at = (bucket->full_at > now ? bucket->full_at : now) + interval;
    Millis early_by = full_at - now - RATES[limit].burst * interval;
    if (early_by <= 0) {
        bucket->full_at = full_at;
        return true;
    }
    request->fault.retry_seconds = (int)((early_by + SECOND - 1) / SECOND);
    return fail(&request->fault, FAULT_RATE_LIMITED,
                "Too many %s: the limit is %d at once, then %d an hour. Try again in %d s.",
                RATES[limit].what, RATES[limit].burst, RATES[limit].an_hour, request->fault.retry_seconds);
}
