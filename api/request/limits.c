#include "api/request/limits.h"

#include "api/request/course.h"
#include "db/people/tokens.h"
#include "engine/base/memory.h"
#include "system/clock.h"

#include <sodium.h>
#include <string.h>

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
static Bucket *bucket_for(Limits *limits, const Request *request, const Limit *limit)
{
    uint8_t name[sizeof(uintptr_t) + ID_SIZE] = {0};
    uint8_t *whose = mempcpy(name, &(uintptr_t){(uintptr_t)limit}, sizeof(uintptr_t));
    Address subscriber = address_subscriber(&request->address);
    if (limit->by_address)
        memcpy(whose, &subscriber, sizeof subscriber);
    else
        text_copy((char *)whose, ID_SIZE, request->player);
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

static bool admit(Request *request, const Limit *limit, bool counts)
{
    if (!limit || request->services->settings.no_rate_limit || request->course->is_retry)
        return true;
    Bucket *bucket = bucket_for(request->services->limits, request, limit);
    Millis now = steady_clock(), interval = HOUR / limit->an_hour;
    Millis full_at = (bucket->full_at > now ? bucket->full_at : now) + interval;
    Millis early_by = full_at - now - limit->burst * interval;
    if (early_by <= 0) {
        bucket->full_at = counts ? full_at : bucket->full_at;
        return true;
    }
    request->answer.retry_seconds = (int)((early_by + SECOND - 1) / SECOND);
    return fail(&request->fault, FAULT_RATE_LIMITED,
                "Too many %s: the limit is %d at once, then %d an hour. Try again in %d s.", limit->what,
                limit->burst, limit->an_hour, request->answer.retry_seconds);
}

bool limits_admit(Request *request, const Limit *limit)
{
    return admit(request, limit, true);
}

/* Hashing first hides even the secret's length. */
bool limits_check_secret(Request *request, const Limit *limit, const char *secret, const char *guess,
                         FaultCode code, const char *detail)
{
    Digest expected = tokens_hash(secret), given = tokens_hash(guess);
    bool right = sodium_memcmp(expected.bytes, given.bytes, DIGEST_BYTES) == 0;
    return admit(request, limit, !right) && (right || fail(&request->fault, code, "%s", detail));
}
