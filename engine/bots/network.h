/* The hard bot's evaluator: a network with one hidden layer, which gives each seat's chance of winning
 * when a seat is about to roll. It counts seats from the roller and places along each seat's own track,
 * so what it learns holds for every seat. */
#pragma once

#include "engine/rules/contest.h"

#include <stddef.h>

enum {
    HIDDEN_UNITS = 128,
    FIXED_ONE = 1024,   /* weights and activations are whole numbers of 1/1024ths */
    FIXED_LIMIT = 4095, /* of both, so that the sum of their products fits 32 bits */
    MAX_INPUTS = MAX_SEATS * MAX_COUNTERS + 8,
};

/* A network is an array of rows: one for each seat's output, then one for each input. Weights are
 * little-endian, in memory as in a file, so embedded bytes are used where they lie. */
typedef struct __attribute__((may_alias)) {
    int16_t weights[HIDDEN_UNITS];
} WeightRow;

int network_rows(const Rules *rules);

static inline int network_output_row(const Contest *contest, Seat seat)
{
    return seat - contest->roller + (seat < contest->roller ? contest->rules.seats : 0);
}

/* Lists the rows that the contest switches on, some more than once, and returns how many. */
int network_inputs(const Contest *contest, int rows[MAX_INPUTS]);

/* The hidden layer for one position, from which a like position is a few additions away. */
typedef struct {
    const WeightRow *network;
    Position position;
    int16_t sums[HIDDEN_UNITS];
} Evaluator;

void evaluator_start(Evaluator *evaluator, const WeightRow *network, const Contest *contest);

/* Fills `chances` by seat. Only the position may differ from the contest that it started with. */
void evaluator_chances(Evaluator *evaluator, const Contest *contest, double chances[MAX_SEATS]);

static inline int16_t network_activation(int16_t sum)
{
    int16_t positive = (int16_t)(sum > 0 ? sum : 0);
    return (int16_t)(positive < FIXED_LIMIT ? positive : FIXED_LIMIT);
}
