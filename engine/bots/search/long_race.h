/* Races of any size and any number of seats, closely estimated. Each seat is taken alone, playing to finish
 * in the fewest turns on average, and the chances follow from how many turns each may need. */
#pragma once

#include "engine/bots/search/race_rollout.h"
#include "engine/bots/search/throws.h"

typedef struct LongRaces LongRaces;

/* `throws` must outlive it. */
LongRaces *long_races_new(const Throws *throws, const Rules *rules);
void long_races_free(LongRaces *races);

/* Whether the seat's turns are worked out from a table, which then has all its plays too. Otherwise they are
 * sampled, at a millisecond or two for each position. */
bool long_race_is_tabled(const Rules *rules, const RaceSide *side);

/* Fills in the chance of each of the `sides`, which are in turn order from the seat about to roll. False if
 * that would take more memory than it allows itself, about 15 MB; it then refuses all further races. */
bool long_race_chances(LongRaces *races, const RaceSide *sides, int count, double *chances);
