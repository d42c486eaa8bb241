#include "db/store/cache_validity.h"

int64_t cache_validity_generation(const CacheValidity *validity)
{
    return validity->generation;
}

bool cache_validity_holds(const CacheValidity *validity, GameNumber game, int64_t mark)
{
    return validity->changed_in[game % VALIDITY_SLOTS] <= mark && validity->all_changed_in <= mark;
}

void cache_validity_invalidate(CacheValidity *validity, const Changes *changes)
{
    int64_t current = validity->generation + 1;
    for (guint i = 0; i < changes->updates->len; i++) {
        Topic topic = g_array_index(changes->updates, Update, i).topic;
        if (topic > 0)
            validity->changed_in[topic % VALIDITY_SLOTS] = current;
    }
    if (changes->invalidates_all)
        validity->all_changed_in = current;
}
