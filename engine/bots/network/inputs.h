/* What the network is told of a contest in which a seat is about to roll. Each input switches on one row of
 * weights. Seats are counted from the roller and steps along each seat's own track, so what the network
 * learns holds for every seat. */
#pragma once

#include "engine/rules/contest.h"

enum { MAX_INPUTS = 176 };

typedef struct {
    int count;
    uint16_t rows[MAX_INPUTS]; /* some more than once */
} Inputs;

/* How many rows a network has: first one for each seat's output, then those of the inputs. Of a
 * ruleset's options, only the number of seats changes it. */
int inputs_rows(const Rules *rules);

/* Fills in each seat's place in the order of play, which is also its row of output; NONE if it has left. */
void inputs_order(const Contest *contest, int order[MAX_SEATS]);

/* The inputs of `position`, with all else as in `contest`. */
void inputs_list(const Contest *contest, const Position *position, Inputs *out);

/* Whether each counter has a row of its own, so that a like position differs by a few rows. If so, the
 * functions below give those rows. */
static inline bool inputs_are_by_counter(const Rules *rules)
{
    return rules->travel != TRAVEL_ROUND;
}

/* A counter's row says whose it is, on which step, and how high in its stack: first, second, third, or a
 * higher even or odd one. That is all that closing and capturing depend on. In the hand and off, where the
 * exact number decides games, each height has its own. */
enum { INPUT_HEIGHTS = 5 };

/* The row of the lowest counter on a step; off is the step after the last. */
int inputs_row_of_step(const Rules *rules, int order, int step);

static inline int inputs_height_on_board(int beneath)
{
    return beneath < 3 ? beneath : 4 - beneath % 2;
}

int inputs_row_of_opening(const Rules *rules);
