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
            chances[seat] = exp(lead < 100 ? lead : 100);
        } else {
            chances[seat] = order[seat] != NONE;
        }
        total += chances[seat];
    }
    double scale = 1 / total;
    for (Seat seat = 0; seat < seats; seat++)
        chances[seat] *= scale;
}

static void sum_afresh(Evaluator *evaluator, const Position *position)
{
    Inputs inputs;
    inputs_list(evaluator->contest, position, &inputs);
    network_sums(evaluator->network, &inputs, evaluator->sums);
}

void evaluator_start(Evaluator *evaluator, const Network *network, const Contest *contest)
{
    const Rules *rules = &contest->rules;
    evaluator->network = network;
    evaluator->contest = contest;
    inputs_order(contest, evaluator->order);
    if (!inputs_are_by_counter(rules))
        return;
    evaluator->position = contest->position;
    sum_afresh(evaluator, &contest->position);
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (evaluator->order[seat] == NONE)
            continue;
        uint16_t *lowest = evaluator->lowest_row[seat];
        int row = inputs_row_of_step(rules, evaluator->order[seat], 1);
        lowest[HAND] = (uint16_t)inputs_row_of_step(rules, evaluator->order[seat], HAND);
        for (int step = 1; step <= rules->track_length; step++, row += INPUT_HEIGHTS)
            lowest[point_of_step(rules, seat, step)] = (uint16_t)row;
        lowest[off_point(rules)] = (uint16_t)row;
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

static inline void follow_seat(Evaluator *evaluator, const Position *position, Seat seat,
                               Difference *difference)
{
    uint8_t *old = evaluator->position.counters[seat];
    const uint8_t *now = position->counters[seat];
    uint64_t changed = points_changed(old, now, position->off);
    if (!changed)
        return;
    for (; changed; changed &= changed - 1) {
        int point = __builtin_ctzll(changed), lowest = evaluator->lowest_row[seat][point];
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

static void follow(Evaluator *evaluator, const Position *position)
{
    const Network *network = evaluator->network;
    Difference difference;
    Inputs *gained = &difference.gained, *lost = &difference.lost;
    gained->count = lost->count = 0;
    for (Seat seat = 0; seat < position->seats; seat++)
        follow_seat(evaluator, position, seat, &difference);
    if (position->opening != evaluator->position.opening) {
        Inputs *rows = position->opening ? gained : lost;
        rows->rows[rows->count++] = (uint16_t)inputs_row_of_opening(&evaluator->contest->rules);
        evaluator->position.opening = position->opening;
    }
    network->kernels->add_rows(evaluator->sums, network->weights, network->units, gained->rows, gained->count,
                               lost->rows, lost->count);
}

void evaluator_chances(Evaluator *evaluator, const Position *position, double chances[MAX_SEATS])
{
    if (inputs_are_by_counter(&evaluator->contest->rules))
        follow(evaluator, position);
    else
        sum_afresh(evaluator, position);
    network_chances(evaluator->network, evaluator->sums, position->seats, evaluator->order, chances);
}

void network_judge(const Network *network, const Contest *contest, double chances[MAX_SEATS])
{
    Inputs inputs;
    int order[MAX_SEATS];
    _Alignas(32) int16_t sums[MAX_UNITS];
    inputs_list(contest, &contest->position, &inputs);
    inputs_order(contest, order);
    network_sums(network, &inputs, sums);
    network_chances(network, sums, contest->rules.seats, order, chances);
}
