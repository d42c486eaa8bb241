/* Rollouts of the first part of a long race, in which a seat brings its counters home and begins to bear them
 * off. That has too many positions to tabulate, so it is played out many times by a heuristic. */
#pragma once

#include "engine/bots/search/home.h"

/* One seat's counters in a race, by how many steps each is from going off. */
typedef struct {
    uint8_t at[MAX_POINTS + 1];
    int rearmost, pips;
} RaceSide;

RaceSide race_side_of(const Contest *contest, Seat seat);

/* The same counters, which must all be home. */
Home race_side_home(const RaceSide *side);

/* Plays one throw, of dice in rising order. */
void rollout_play(RaceSide *side, Dice dice, int home_length);
