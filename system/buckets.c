#include "system/buckets.h"

#include "system/clock.h"

#include <pthread.h>
#include <sodium.h>

enum { SETS = 8192, WAYS = 4 };

/* A bucket is kept as the time at which it will be full again. */
typedef struct {
    Share owner;
    double full_at;
} Slot;

static Slot slots[SETS][WAYS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint8_t key[crypto_shorthash_KEYBYTES];

static void make_key(void)
{
    crypto_shorthash_keygen(key);
}

Share share_of(const void *name, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, name, size, key);
    return 2 * (Share)((hash >> 3) + 1);
}

/* The owner's slot, or else the fullest of its set, whose owner loses least by being forgotten. */
static Slot *slot_for(Share owner)
{
    Slot *set = slots[owner / 2 % SETS], *fullest = set;
    for (Slot *slot = set; slot < set + WAYS; slot++) {
        if (slot->owner == owner)
            return slot;
        if (slot->full_at < fullest->full_at)
            fullest = slot;
    }
    return fullest;
}

/* How long the bucket would take to fill, with `amount` taken out. */
static double time_to_fill(const Bucket *bucket, double amount, bool take)
{
    const int64_t name[] = {(intptr_t)bucket->kind, bucket->share};
    Share owner = share_of(name, sizeof name);
    pthread_mutex_lock(&lock);
    Slot *slot = slot_for(owner);
    double now = (double)steady_clock();
    double length = (slot->owner == owner && slot->full_at > now ? slot->full_at - now : 0) +
                    amount * HOUR / bucket->an_hour;
    if (take)
        *slot = (Slot){owner, now + length};
    pthread_mutex_unlock(&lock);
    return length;
}

int bucket_wait(const Bucket *bucket, double amount)
{
    Millis early_by = (Millis)(time_to_fill(bucket, amount, false) - bucket->burst * HOUR / bucket->an_hour);
    return early_by > 0 ? (int)((early_by + SECOND - 1) / SECOND) : 0;
}

void bucket_take(const Bucket *bucket, double amount)
{
    time_to_fill(bucket, amount, true);
}
