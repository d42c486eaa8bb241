/* Races of any size and any number of seats, closely estimated. Each seat is taken alone, playing to finish
 * in the fewest turns on average, and the chances follow from how many turns each may need. */
#pragma once

#include "engine/search/home.h"
#include "engine/search/throws.h"

typedef struct LongRaces LongRaces;

/* `throws` must outlive it. */
LongRaces *long_races_new(const Throws *throws, int faces);
void long_races_free(LongRaces *races);

/* Fills in the chance of each of the `homes`, which are in turn order from the seat about to roll. False if
 * that would take more memory than it allows itself, about 20 MB; it then refuses all further races. */
bool long_race_chances(LongRaces *races, const Home *homes, int count, double *chances);
