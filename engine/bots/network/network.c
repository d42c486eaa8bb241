#include "engine/bots/network/network.h"

#include <endian.h>
#include <math.h>
#include <string.h>

void network_sums(const Network *network, const Inputs *inputs, int16_t sums[MAX_UNITS])
{
    memset(sums, 0, (size_t)network->units * sizeof *sums);
    network->kernels->add_rows(sums, network->weights, network->units, inputs->rows, inputs->count, NULL, 0);
}

/* The softmax of the outputs. */
void network_chances(const Network *network, const int16_t *sums, int seats, const int *order,
                     double *chances)
{
    int32_t outputs[MAX_SEATS];
    network->kernels->outputs(sums, network->weights, network->units, seats, outputs);
    /* Measured from the roller's, which saves it an exponential, and capped far short of overflow. */
    double total = 0;
    for (Seat seat = 0; seat < seats; seat++) {
        if (order[seat] > 0) {
            double lead = ((double)outputs[order[seat]] - outputs[0]) / (FIXED_ONE * FIXED_ONE);
            chances[seat] = exp(MIN(lead, 100));
        } else {
            chances[seat] = order[seat] != NONE;
        }
        total += chances[seat];
    }
    double scale = 1 / total;
    for (Seat seat = 0; seat < seats; seat++)
        chances[seat] *= scale;
}

static void refresh(Accumulator *accumulator, const Position *position)
{
    Inputs inputs;
    inputs_list(accumulator->contest, position, &inputs);
    network_sums(accumulator->network, &inputs, accumulator->sums);
}

void accumulator_start(Accumulator *accumulator, const Network *network, const Contest *contest)
{
    const Rules *rules = &contest->rules;
    accumulator->network = network;
    accumulator->contest = contest;
    inputs_order(contest, accumulator->order);
    if (!inputs_are_by_counter(rules))
        return;
    accumulator->position = contest->position;
    refresh(accumulator, &contest->position);
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (accumulator->order[seat] == NONE)
            continue;
        uint16_t *lowest = accumulator->lowest_row[seat];
        int row = inputs_row_of_step(rules, accumulator->order[seat], 1);
        lowest[HAND] = (uint16_t)inputs_row_of_step(rules, accumulator->order[seat], HAND);
        for (int step = 1; step <= rules->track_length; step++, row += INPUT_HEIGHTS)
            lowest[point_of_step(rules, seat, step)] = (uint16_t)row;
        lowest[off_point(rules)] = (uint16_t)(row + rules->counters_left_out);
    }
}

/* The rows that two positions differ by. */
typedef struct {
    Inputs gained, lost;
} Difference;

/* A bit for each point at which two rows of counters differ. */
static inline uint64_t points_changed(const uint8_t *old, const uint8_t *now, int off)
{
    const uint64_t low_bits = UINT64_C(0x7F7F7F7F7F7F7F7F), gather = UINT64_C(0x0102040810204080);
    uint64_t changed = 0;
    for (int first = 0; first <= off; first += 8) {
        uint64_t before, after;
        memcpy(&before, &old[first], sizeof before);
        memcpy(&after, &now[first], sizeof after);
        /* Counts are small, so the addition sets the top bit of just those bytes that differ. The
         * multiplication then brings those eight bits together. */
        uint64_t differing = (le64toh(before ^ after) + low_bits) & ~low_bits;
        changed |= ((differing >> 7) * gather >> 56) << first;
    }
    return changed;
}

static inline void update_seat(Accumulator *accumulator, const Position *position, Seat seat,
                               Difference *difference)
{
    uint8_t *old = accumulator->position.counters[seat];
    const uint8_t *now = position->counters[seat];
    uint64_t changed = points_changed(old, now, position->off);
    if (!changed)
        return;
    for (; changed; changed &= changed - 1) {
        int point = __builtin_ctzll(changed), lowest = accumulator->lowest_row[seat][point];
        bool on_board = point != HAND && point != position->off, grew = now[point] > old[point];
        Inputs *rows = grew ? &difference->gained : &difference->lost;
        int beneath = grew ? old[point] : now[point], top = old[point] + now[point] - beneath;
        do
            rows->rows[rows->count++] =
                (uint16_t)(lowest + (on_board ? inputs_height_on_board(beneath) : beneath));
        while (++beneath < top);
    }
    memcpy(old, now, ROW_SIZE);
}

static void update(Accumulator *accumulator, const Position *position)
{
    const Network *network = accumulator->network;
    Difference difference;
    Inputs *gained = &difference.gained, *lost = &difference.lost;
    gained->count = lost->count = 0;
    for (Seat seat = 0; seat < position->seats; seat++)
        update_seat(accumulator, position, seat, &difference);
    if (position->opening != accumulator->position.opening) {
        Inputs *rows = position->opening ? gained : lost;
        rows->rows[rows->count++] = (uint16_t)inputs_row_of_opening(&accumulator->contest->rules);
        accumulator->position.opening = position->opening;
    }
    network->kernels->add_rows(accumulator->sums, network->weights, network->units, gained->rows,
                               gained->count, lost->rows, lost->count);
}

void accumulator_chances(Accumulator *accumulator, const Position *position, double chances[MAX_SEATS])
{
    if (inputs_are_by_counter(&accumulator->contest->rules))
        update(accumulator, position);
    else
        refresh(accumulator, position);
    network_chances(accumulator->network, accumulator->sums, position->seats, accumulator->order, chances);
}

void network_evaluate(const Network *network, const Contest *contest, double chances[MAX_SEATS])
{
    Inputs inputs;
    int order[MAX_SEATS];
    _Alignas(32) int16_t sums[MAX_UNITS];
    inputs_list(contest, &contest->position, &inputs);
    inputs_order(contest, order);
    network_sums(network, &inputs, sums);
    network_chances(network, sums, contest->rules.seats, order, chances);
}
