#include "engine/bots/network.h"

#include <endian.h>
#include <math.h>
#include <string.h>

enum {
    ROW_ALWAYS = MAX_SEATS,
    ROW_OPENING,
    ROW_CAPTURES_UNPAIRED,
    ROW_MUST_CAPTURE,
    ROW_THREE_DICE,
    ROW_HAS_LEFT,
    ROW_COUNTERS = ROW_HAS_LEFT + MAX_SEATS,
};

/* A counter's row says whose it is, where, and how high in its stack: first, second, or a higher odd or
 * even one. That is all that closing and capturing depend on. */
enum { HEIGHTS = 4 };

/* The hand, the track and off. */
static int places(const Rules *rules)
{
    return rules->track_length + 2;
}

static int point_of(const Rules *rules, Seat seat, int place)
{
    if (place == 0)
        return HAND;
    return place > rules->track_length ? off_point(rules) : rules->seat[seat].track[place - 1];
}

static int counter_row(const Contest *contest, Seat seat, int place, int beneath)
{
    int stack = network_output_row(contest, seat) * places(&contest->rules) + place;
    return ROW_COUNTERS + stack * HEIGHTS + (beneath < 2 ? beneath : 2 + beneath % 2);
}

int network_rows(const Rules *rules)
{
    return ROW_COUNTERS + rules->seats * places(rules) * HEIGHTS;
}

int network_inputs(const Contest *contest, int rows[MAX_INPUTS])
{
    const Rules *rules = &contest->rules;
    int count = 0;
    rows[count++] = ROW_ALWAYS;
    if (contest->position.opening)
        rows[count++] = ROW_OPENING;
    if (rules->capture == CAPTURE_UNPAIRED)
        rows[count++] = ROW_CAPTURES_UNPAIRED;
    if (rules->must_capture)
        rows[count++] = ROW_MUST_CAPTURE;
    if (rules->dice == 3)
        rows[count++] = ROW_THREE_DICE;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (contest_has_left(contest, seat)) {
            rows[count++] = ROW_HAS_LEFT + network_output_row(contest, seat);
            continue;
        }
        for (int place = 0; place < places(rules); place++) {
            int stack = contest->position.counters[seat][point_of(rules, seat, place)];
            for (int beneath = 0; beneath < stack; beneath++)
                rows[count++] = counter_row(contest, seat, place, beneath);
        }
    }
    return count;
}

static inline int16_t weight_of(const WeightRow *row, int unit)
{
    return (int16_t)le16toh((uint16_t)row->weights[unit]);
}

static inline void add_row(int16_t *restrict sums, const WeightRow *restrict row, int sign)
{
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        sums[unit] = (int16_t)(sums[unit] + sign * weight_of(row, unit));
}

void evaluator_start(Evaluator *evaluator, const WeightRow *network, const Contest *contest)
{
    *evaluator = (Evaluator){network, contest->position};
    int rows[MAX_INPUTS], count = network_inputs(contest, rows);
    for (int i = 0; i < count; i++)
        add_row(evaluator->sums, &network[rows[i]], 1);
}

static void follow_seat(Evaluator *evaluator, const Contest *contest, Seat seat)
{
    uint8_t *old = evaluator->position.counters[seat];
    const uint8_t *now = contest->position.counters[seat];
    if (memcmp(old, now, ROW_SIZE) == 0)
        return;
    for (int place = 0; place < places(&contest->rules); place++) {
        int point = point_of(&contest->rules, seat, place);
        while (old[point] < now[point])
            add_row(evaluator->sums, &evaluator->network[counter_row(contest, seat, place, old[point]++)], 1);
        while (old[point] > now[point])
            add_row(evaluator->sums, &evaluator->network[counter_row(contest, seat, place, --old[point])],
                    -1);
    }
}

static double output_of(const int16_t *activations, const WeightRow *row)
{
    int32_t sum = 0;
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        sum += activations[unit] * weight_of(row, unit);
    return (double)sum / (FIXED_ONE * FIXED_ONE);
}

static void softmax(double *values, int count)
{
    double highest = -HUGE_VAL, total = 0;
    for (int i = 0; i < count; i++)
        highest = values[i] > highest ? values[i] : highest;
    for (int i = 0; i < count; i++) {
        values[i] = exp(values[i] - highest);
        total += values[i];
    }
    for (int i = 0; i < count; i++)
        values[i] /= total;
}

void evaluator_chances(Evaluator *evaluator, const Contest *contest, double chances[MAX_SEATS])
{
    int seats = contest->rules.seats;
    for (Seat seat = 0; seat < seats; seat++)
        follow_seat(evaluator, contest, seat);
    if (evaluator->position.opening && !contest->position.opening)
        add_row(evaluator->sums, &evaluator->network[ROW_OPENING], -1);
    if (!evaluator->position.opening && contest->position.opening)
        add_row(evaluator->sums, &evaluator->network[ROW_OPENING], 1);
    evaluator->position.opening = contest->position.opening;

    int16_t activations[HIDDEN_UNITS];
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        activations[unit] = network_activation(evaluator->sums[unit]);

    for (Seat seat = 0; seat < seats; seat++) {
        const WeightRow *row = &evaluator->network[network_output_row(contest, seat)];
        chances[seat] = contest_has_left(contest, seat) ? -HUGE_VAL : output_of(activations, row);
    }
    softmax(chances, seats);
}
