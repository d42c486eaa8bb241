/* A network with one hidden layer, which gives each seat's chance of winning when a seat is about to roll. */
#pragma once

#include "engine/bots/network/inputs.h"
#include "engine/bots/network/kernels.h"

/* Rows of `units` weights, as inputs.h lays them out. */
typedef struct {
    const Weight *weights;
    int units;
    const Kernels *kernels;
} Network;

/* Fills `sums` with the hidden layer, before its activation. */
void network_sums(const Network *network, const Inputs *inputs, int16_t sums[MAX_UNITS]);

/* Shares the win among the seats, by the rows of output that `order` gives them. */
void network_chances(const Network *network, const int16_t *sums, int seats, const int *order,
                     double *chances);

/* Evaluates many positions with the same rules, roller and seats playing. It keeps the hidden layer of the
 * last, from which the next is usually a few rows away. */
typedef struct {
    const Network *network;
    const Contest *contest;
    int order[MAX_SEATS];
    uint16_t lowest_row[MAX_SEATS][ROW_SIZE]; /* by seat and point */
    Position position;
    _Alignas(32) int16_t sums[MAX_UNITS];
} Accumulator;

/* The network and the contest must outlive the accumulator. */
void accumulator_start(Accumulator *accumulator, const Network *network, const Contest *contest);

/* Fills `chances` by seat, for the contest as it would be with `position`. */
void accumulator_chances(Accumulator *accumulator, const Position *position, double chances[MAX_SEATS]);

/* The same for one contest alone. */
void network_evaluate(const Network *network, const Contest *contest, double chances[MAX_SEATS]);
