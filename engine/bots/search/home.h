/* One seat's counters in a race: all are home, where no rival can come, so only their distances matter. */
#pragma once

#include "engine/rules/contest.h"

/* Byte k, from the lowest, counts the counters that are more than k steps from going off. Thus the lowest is
 * how many are left, and 0 is a seat that has finished. */
typedef uint64_t Home;

static inline int home_beyond(Home home, int distance)
{
    return (int)(home >> 8 * distance & 0xFF);
}

static inline int home_counters(Home home)
{
    return home_beyond(home, 0);
}

static inline Home home_of_one_counter(int distance)
{
    return distance > 0 ? UINT64_C(0x0101010101010101) >> 8 * (8 - distance) : 0;
}

/* Whether each counter of `one` can be matched with one of `other` that is no nearer off. It can then copy
 * whatever `other` does, and so is never the worse to have. */
static inline bool home_is_no_worse(Home one, Home other)
{
    const uint64_t top_bits = UINT64_C(0x8080808080808080);
    return (((other | top_bits) - one) & top_bits) == top_bits;
}

/* Whether nothing that any seat does can affect another any more: contact is broken, every die can be
 * played, and turns simply go round. */
bool home_is_race(const Contest *contest);

/* Lists what `die` can leave, and returns how many: always at least one. A move that bears off is first. */
int home_moves(Home home, int die, Home out[MAX_FACES]);
