/* Seeded random numbers for bots and for games played in memory. The dice of a served game never come from
 * here. */
#pragma once

#include "engine/rules/moves.h"

/* SplitMix64, which any seed may start. Unlike libc's generators it is the same everywhere. */
static inline uint64_t random_next(uint64_t *state)
{
    uint64_t mixed = *state += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

/* From 0 to `bound` - 1, each as likely as the next to within one part in 2^32 / `bound`. */
static inline int random_below(uint64_t *state, int bound)
{
    return (int)((random_next(state) >> 32) * (uint64_t)bound >> 32);
}

static inline Dice random_throw(uint64_t *state, const Rules *rules)
{
    Dice dice = {.count = (uint8_t)rules->dice};
    for (int i = 0; i < dice_thrown(rules); i++)
        dice.pips[i] = (uint8_t)(1 + random_below(state, rules->faces));
    if (rules->fixed_die)
        dice.pips[dice.count - 1] = rules->fixed_die;
    return dice;
}
