/* Solves a small game between two seats by trying every throw and move, under the ordinary rules. It is for
 * endings in which the seats can still block, capture or pass dice, and for the games in which counters never
 * travel, which are small from the start. */
#pragma once

#include "engine/bots/search/evaluation.h"
#include "engine/bots/search/throws.h"

typedef struct Solver Solver;

/* Both must outlive it. The evaluator estimates what follows a capture, which would make an ending large
 * again.
 */
Solver *solver_new(const Throws *throws, Evaluator *evaluator);
void solver_free(Solver *solver);

/* Whether the contest is of a kind and a size worth trying. */
bool solver_accepts(const Contest *contest);

/* The chances at any moment of such a contest. They are exact unless they depend on an estimate. False if
 * there are too many states; it then refuses all further contests. */
bool solver_chances(Solver *solver, const Contest *contest, Chances *out);
