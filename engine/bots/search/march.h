/* The first part of a long race, in which a seat brings its counters home and begins to bear them off. Far
 * too many positions can come of that to list, so it is played out many times by a rule of thumb. */
#pragma once

#include "engine/bots/search/home.h"

/* One seat's counters in a race, by how many steps each is from going off. */
typedef struct {
    uint8_t at[MAX_POINTS + 1];
    int rearmost, pips;
} March;

March march_of(const Contest *contest, Seat seat);

/* The same counters, which must all be home. */
Home march_home(const March *march);

/* Plays one throw, of dice in rising order. */
void march_play(March *march, Dice dice, int home_length);
