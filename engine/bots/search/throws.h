/* The one list of what the dice can show, for search, luck and exact endings. */
#pragma once

#include "engine/rules/moves.h"

enum { MAX_THROWS = 84 }; /* of three seven-sided dice */

typedef struct {
    int count;
    Dice dice[MAX_THROWS]; /* those thrown in rising order, then any fixed die */
    double odds[MAX_THROWS];
} Throws;

/* Lists each throw once, whatever the order of its dice. The odds add up to 1. */
void throws_list(const Rules *rules, Throws *out);

/* The same number for the same dice in any order, and another for any others. It is below 2^16. */
static inline unsigned dice_key(Dice dice)
{
    unsigned key = 0;
    for (int i = 0; i < dice.count; i++)
        key += 1U << 2 * dice.pips[i];
    return key;
}
