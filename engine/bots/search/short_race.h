/* Short races between two seats, solved exactly: each plays for the best chance against the other's counters.
 */
#pragma once

#include "engine/bots/search/home.h"
#include "engine/bots/search/throws.h"

enum { SHORT_RACE_COUNTERS = 5 }; /* the most that a seat may have */

typedef struct ShortRaces ShortRaces;

/* `throws` must outlive it. */
ShortRaces *short_races_new(const Throws *throws);
void short_races_free(ShortRaces *races);

/* The chance of the seat that is about to roll. Neither has finished. */
double short_race_chance(ShortRaces *races, Home roller, Home rival);
