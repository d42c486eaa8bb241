#include "db/store/cache_validity.h"

int64_t cache_validity_mark(const CacheValidity *validity)
{
    return validity->ended;
}

bool cache_validity_holds(const CacheValidity *validity, GameNumber game, int64_t mark)
{
    return validity->changed_in[game % VALIDITY_SLOTS] <= mark && validity->renamed_in <= mark;
}

void cache_validity_invalidate(CacheValidity *validity, const Changes *changes)
{
    int64_t current = validity->ended + 1;
    for (guint i = 0; i < changes->updates->len; i++) {
        Topic topic = g_array_index(changes->updates, Update, i).topic;
        if (topic > 0)
            validity->changed_in[topic % VALIDITY_SLOTS] = current;
    }
    if (changes->renamed)
        validity->renamed_in = current;
}

void cache_validity_end_transaction(CacheValidity *validity)
{
    validity->ended++;
}
