#include "db/store/freshness.h"

int64_t freshness_mark(const Freshness *freshness)
{
    return freshness->ended;
}

bool freshness_holds(const Freshness *freshness, GameNumber game, int64_t mark)
{
    return freshness->changed_in[game % FRESHNESS_SLOTS] <= mark && freshness->renamed_in <= mark;
}

void freshness_outdate(Freshness *freshness, const Changes *changes)
{
    int64_t current = freshness->ended + 1;
    for (guint i = 0; i < changes->notices->len; i++) {
        Topic topic = g_array_index(changes->notices, Notice, i).topic;
        if (topic > 0)
            freshness->changed_in[topic % FRESHNESS_SLOTS] = current;
    }
    if (changes->renamed)
        freshness->renamed_in = current;
}

void freshness_end_transaction(Freshness *freshness)
{
    freshness->ended++;
}
