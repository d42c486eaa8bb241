#include "engine/bots/search/endings.h"

/* The methods know nothing of the turn limit, so they leave the last turns before it to the search. */
enum { TURNS_TO_SPARE = 500 };

/* So that rounding leaves a certain result at just 0 or 1. */
static const double CERTAIN_WITHIN = 1e-12;

static bool is_solvable(const Contest *contest)
{
    return contest->turn <= TURN_LIMIT - TURNS_TO_SPARE && (home_is_race(contest) || solver_accepts(contest));
}

bool endings_are_quick(const Contest *contest)
{
    if (!is_solvable(contest))
        return false;
    for (Seat seat = 0; home_is_race(contest) && seat < contest->rules.seats; seat++) {
        RaceSide side = race_side_of(contest, seat);
        if (!long_race_is_tabled(&contest->rules, &side))
            return false;
    }
    return true;
}

static bool is_short(const Rules *rules, const RaceSide *side)
{
    return side->rearmost <= rules->home_length && home_counters(race_side_home(side)) <= SHORT_RACE_COUNTERS;
}

static bool evaluate_race(Endings *endings, const Contest *contest, Chances *out)
{
    Seat seats[MAX_SEATS], seat = contest->roller;
    const Rules *rules = &contest->rules;
    RaceSide sides[MAX_SEATS] = {0};
    double chances[MAX_SEATS] = {0};
    int count = 0;
    do {
        if (!contest_has_left(contest, seat)) {
            sides[count] = race_side_of(contest, seat);
            seats[count++] = seat;
        }
    } while ((seat = seat_after(rules, seat)) != contest->roller);
    *out = (Chances){.exact = count == 2 && is_short(rules, &sides[0]) && is_short(rules, &sides[1])};
    if (out->exact) {
        if (!endings->short_races)
            endings->short_races = short_races_new(endings->throws);
        chances[0] =
            short_race_chance(endings->short_races, race_side_home(&sides[0]), race_side_home(&sides[1]));
        chances[1] = 1 - chances[0];
    } else {
        if (!endings->long_races)
            endings->long_races = long_races_new(endings->throws, rules);
        if (!long_race_chances(endings->long_races, sides, count, chances))
            return false;
    }
    for (int i = 0; i < count; i++)
        out->of[seats[i]] = chances[i];
    return true;
}

static bool solve(Endings *endings, const Contest *contest, Chances *out)
{
    if (!endings->solver)
        endings->solver = solver_new(endings->throws, endings->evaluator);
    return solver_chances(endings->solver, contest, out);
}

bool endings_evaluate(Endings *endings, const Contest *contest, Chances *out)
{
    if (!is_solvable(contest))
        return false;
    if (!(home_is_race(contest) ? evaluate_race(endings, contest, out) : solve(endings, contest, out))) {
        endings->overflowed = true;
        return false;
    }
    for (double *chance = out->of; out->exact && chance < out->of + contest->rules.seats; chance++)
        *chance = *chance < CERTAIN_WITHIN ? 0 : *chance > 1 - CERTAIN_WITHIN ? 1 : *chance;
    return true;
}

void endings_recover(Endings *endings)
{
    if (endings->overflowed)
        endings_free(endings);
}

void endings_free(Endings *endings)
{
    g_clear_pointer(&endings->short_races, short_races_free);
    g_clear_pointer(&endings->long_races, long_races_free);
    g_clear_pointer(&endings->solver, solver_free);
    *endings = (Endings){endings->throws, endings->evaluator};
}
