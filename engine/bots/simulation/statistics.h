/* What a tally says, and how surely. Each function needs at least one game. */
#pragma once

#include "engine/bots/simulation/simulation.h"

/* A figure with its 95% confidence interval. */
typedef struct {
    double value, low, high;
} Estimate;

/* Wilson's interval, which stays valid near 0 and 1. */
Estimate statistics_share(int64_t successes, int64_t tries);

Estimate statistics_mean_turns(const Tally *tally);

/* The least number of turns within which `percent` of the games, and at least one, were over. */
int statistics_turns_within(const Tally *tally, int percent);

/* Measures what a ruleset's Figures should be: the length of `games` between hard bots, and how one hard bot
 * fares in as many against medium ones. */
Figures simulation_figures(const Ruleset *ruleset, int games);
