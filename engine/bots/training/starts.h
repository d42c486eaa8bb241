/* Where training games begin. Most are ordinary; the rest teach what else a server can meet. */
#pragma once

#include "engine/rules/contest.h"

/* Counters placed at random, some already off: a position that a game may be given to start from. */
Position starts_scatter(const Rules *rules, uint64_t *random);

/* Starts a contest that may have other options, a given position, or seats that have left. It always has
 * the seats of `usual`. */
void starts_draw(const Variant *usual, uint64_t *random, Contest *out);
