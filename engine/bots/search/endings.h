/* Endgames, whose chances are computed rather than estimated. This picks the method, and caches its results
 * for as long as the same seats play the same game. */
#pragma once

#include "engine/bots/search/long_race.h"
#include "engine/bots/search/short_race.h"
#include "engine/bots/search/solver.h"

/* Start from {throws, evaluator}, which must outlive it. */
typedef struct {
    const Throws *throws;
    Evaluator *evaluator;
    ShortRaces *short_races;
    LongRaces *long_races;
    Solver *solver;
    bool overflowed;
} Endings;

/* Whether the contest is an ending in which all the plays together cost little more to evaluate than one. It
 * may yet prove too large. */
bool endings_are_quick(const Contest *contest);

/* The chances of a contest in which a seat must roll, or must move unless it is a race. False if it is no
 * ending, or too large. */
bool endings_evaluate(Endings *endings, const Contest *contest, Chances *out);

/* Lets a method that met something too large try again, as it should once the game has moved on. */
void endings_recover(Endings *endings);

void endings_free(Endings *endings);
