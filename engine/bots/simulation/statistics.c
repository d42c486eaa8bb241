#include "engine/bots/simulation/statistics.h"

#include <math.h>

/* Standard deviations that hold 95% of a normal distribution. */
static const double Z = 1.959964;

Estimate statistics_share(int64_t successes, int64_t tries)
{
    double count = (double)tries, share = (double)successes / count;
    double middle = (share * count + Z * Z / 2) / (count + Z * Z);
    double margin = Z * sqrt(count * share * (1 - share) + Z * Z / 4) / (count + Z * Z);
    return (Estimate){share, successes ? middle - margin : 0, successes < tries ? middle + margin : 1};
}

Estimate statistics_mean_turns(const Tally *tally)
{
    double games = (double)tally->games, total = 0, squares = 0;
    for (int turns = 0; turns <= TURN_LIMIT; turns++)
        total += (double)tally->lengths[turns] * turns;
    double mean = total / games;
    if (tally->games < 2)
        return (Estimate){mean, 0, TURN_LIMIT};
    for (int turns = 0; turns <= TURN_LIMIT; turns++)
        squares += (double)tally->lengths[turns] * (turns - mean) * (turns - mean);
    double margin = Z * sqrt(squares / (games - 1) / games);
    return (Estimate){mean, fmax(mean - margin, 0), mean + margin};
}

int statistics_turns_within(const Tally *tally, int percent)
{
    int turns = 0;
    for (int64_t over = tally->lengths[0]; !over || 100 * over < percent * tally->games;)
        over += tally->lengths[++turns];
    return turns;
}

Figures simulation_figures(const Ruleset *ruleset, int games)
{
    int seats = ruleset->rules.seats;
    Simulation even = {{ruleset}, .seed = 1}, uneven = even;
    for (Seat seat = 0; seat < seats; seat++) {
        even.bots[seat] = BOT_HARD;
        uneven.bots[seat] = seat ? BOT_MEDIUM : BOT_HARD;
    }
    Tally lengths = {0}, results = {0};
    for (int game = 0; game < games; game++) {
        simulation_play(&even, game, &lengths);
        simulation_play(&uneven, game, &results);
    }
    double lost = 1 - ((double)results.wins[0] + (double)results.draws / seats) / games;
    double luck = ruleset->rules.travel == TRAVEL_NONE ? 1 : fmin(lost / (1 - 1.0 / seats), 1);
    return (Figures){(int)lround(statistics_mean_turns(&lengths).value), (int)lround(100 * luck)};
}
