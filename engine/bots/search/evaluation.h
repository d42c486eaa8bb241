/* Static evaluation: the network's estimate of the position after each play, with no look-ahead. This is all
 * that the hard bot does, and it is how a deeper search orders its candidates. */
#pragma once

#include "engine/bots/network/network.h"
#include "engine/rules/plays.h"

/* Each seat's chance of winning. A draw counts as an equal share. */
typedef struct {
    double of[MAX_SEATS];
    bool exact; /* solved, not estimated */
} Chances;

typedef struct {
    Play play;
    Chances chances; /* once it is made */
} RankedPlay;

/* The shares of a game that is over. */
Chances chances_at_end(const Contest *contest);

/* What to say when nothing is known: the same for each seat still playing. */
Chances chances_shared_equally(const Contest *contest);

/* Keeps an estimate of the seat's chance just short of 0 and 1, so that a real win or loss lies beyond it. */
void chances_bound_estimate(Chances *chances, Seat seat);

/* Puts a play in its place among the `count` in `ranking`, which keeps the best `limit` for `seat`, and
 * returns their new count. Of equals, the earlier stays ahead. */
int ranking_insert(RankedPlay *ranking, int count, int limit, Seat seat, const Play *play,
                   const Chances *chances);

/* A network, and a count of the positions that it has evaluated. */
typedef struct {
    Network network;
    int64_t positions;
} Evaluator;

/* Fills `out` with the holder's best plays, best first, and returns how many: at most `limit`. Dice that a
 * play passes on are played as their receiver would think best. The holder must have a move. */
int evaluate_plays(Evaluator *evaluator, const Contest *contest, RankedPlay *out, int limit);

/* The chances at any moment of a contest. Whoever holds dice makes their best play first. */
Chances evaluate_contest(Evaluator *evaluator, const Contest *contest);
