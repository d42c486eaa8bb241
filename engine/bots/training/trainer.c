#include "engine/bots/training/trainer.h"

#include "engine/bots/levels/random.h"
#include "engine/bots/search/evaluation.h"
#include "engine/bots/training/starts.h"
#include "engine/rules/playout.h"

#include <string.h>

static const double LAMBDA = 0.7, FIRST_RATE = 0.008;
enum { EXAMPLES_A_TURN = 2, BUFFER_SIZE = 1 << 15, FIRST_WEIGHT_SPREAD = FIXED_ONE / 10 };

/* A position before a roll, and the chances that the rest of its game suggest. */
typedef struct {
    double target[MAX_SEATS];
    int order[MAX_SEATS];
    Inputs inputs;
} Example;

struct Trainer {
    Variant variant;
    int seats;
    int64_t games, played;
    uint64_t random;
    Evaluator evaluator;
    Weight *weights;
    float *exact; /* the same weights, with the fractions that small updates need */
    /* Examples are drawn at random from the latest, since those of one game are too much alike. */
    Example replay_buffer[BUFFER_SIZE];
    int64_t examples_written;
};

_Static_assert((int)BUFFER_SIZE > (int)TURN_LIMIT, "a whole game fits");

static void adjust_rows(Trainer *trainer, const uint16_t *rows, int count, const float *deltas)
{
    const Network *network = &trainer->evaluator.network;
    network->kernels->adjust_rows(trainer->exact, trainer->weights, network->units, rows, count, deltas);
}

Trainer *trainer_new(const Variant *variant, int units, int64_t games, uint64_t seed)
{
    Trainer *trainer = g_new0(Trainer, 1);
    Rules rules = variant_rules(variant);
    int rows = inputs_rows(&rules);
    trainer->variant = *variant;
    trainer->seats = rules.seats;
    trainer->games = games;
    trainer->random = seed;
    trainer->weights = g_malloc0((size_t)rows * (size_t)units * sizeof(Weight));
    trainer->exact = g_malloc0((size_t)rows * (size_t)units * sizeof(float));
    trainer->evaluator.network = (Network){trainer->weights, units, kernels_fastest()};
    for (int row = 0; row < rows; row++) {
        float first[MAX_UNITS];
        for (int unit = 0; unit < units; unit++)
            first[unit] =
                (float)(random_below(&trainer->random, 2 * FIRST_WEIGHT_SPREAD + 1) - FIRST_WEIGHT_SPREAD);
        adjust_rows(trainer, &(uint16_t){(uint16_t)row}, 1, first);
    }
    return trainer;
}

void trainer_free(Trainer *trainer)
{
    g_free(trainer->weights);
    g_free(trainer->exact);
    g_free(trainer);
}

const Network *trainer_network(const Trainer *trainer)
{
    return &trainer->evaluator.network;
}

static void estimate(const Trainer *trainer, const Example *example, int16_t sums[MAX_UNITS], double *chances)
{
    network_sums(&trainer->evaluator.network, &example->inputs, sums);
    network_chances(&trainer->evaluator.network, sums, trainer->seats, example->order, chances);
}

/* One gradient-descent update of the cross-entropy between the network's chances and the target. */
static void learn(Trainer *trainer, const Example *example, double rate)
{
    /* The mask changes nothing, but tells the compiler that the loops below are of whole vectors. */
    int units = trainer->evaluator.network.units & -BLOCK_UNITS;
    int16_t sums[MAX_UNITS];
    double chances[MAX_SEATS];
    estimate(trainer, example, sums, chances);

    float input_deltas[MAX_UNITS] = {0}, output_deltas[MAX_UNITS];
    for (Seat seat = 0; seat < trainer->seats; seat++) {
        if (example->order[seat] == NONE)
            continue;
        uint16_t row = (uint16_t)example->order[seat];
        const float *output = &trainer->exact[row * units];
        float error = (float)(rate * (example->target[seat] - chances[seat]));
        for (int unit = 0; unit < units; unit++) {
            input_deltas[unit] += error * output[unit];
            output_deltas[unit] = error * (float)activation_of(sums[unit]);
        }
        adjust_rows(trainer, &row, 1, output_deltas);
    }
    /* A unit that is inactive or saturated has no gradient. */
    for (int unit = 0; unit < units; unit++)
        input_deltas[unit] *= (float)(activation_of(sums[unit]) == sums[unit]);
    adjust_rows(trainer, example->inputs.rows, example->inputs.count, input_deltas);
}

static Example *example_numbered(Trainer *trainer, int64_t number)
{
    return &trainer->replay_buffer[number % BUFFER_SIZE];
}

/* Begins an example for each turn, as it stood before its roll, and returns how many. */
static int play_against_itself(Trainer *trainer, Contest *contest)
{
    int turns = 0;
    for (NextAction action; (action = playout_settle(contest)) != NEXT_FINISH;) {
        if (action == NEXT_ROLL) {
            Example *example = example_numbered(trainer, trainer->examples_written + turns++);
            inputs_list(contest, &contest->position, &example->inputs);
            inputs_order(contest, example->order);
            contest_roll(contest, random_throw(&trainer->random, &contest->rules));
        } else {
            RankedPlay best;
            evaluate_plays(&trainer->evaluator, contest, &best, 1);
            playout_make(contest, &best.play);
        }
    }
    return turns;
}

/* Works back from the result. Each turn's target blends the next turn's target and estimate. */
static void set_targets(Trainer *trainer, int turns, const Contest *end)
{
    Chances target = chances_at_end(end);
    for (int turn = turns - 1; turn >= 0; turn--) {
        Example *example = example_numbered(trainer, trainer->examples_written + turn);
        memcpy(example->target, target.of, sizeof target.of);
        int16_t sums[MAX_UNITS];
        double chances[MAX_SEATS];
        estimate(trainer, example, sums, chances);
        for (Seat seat = 0; seat < end->rules.seats; seat++)
            target.of[seat] = LAMBDA * target.of[seat] + (1 - LAMBDA) * chances[seat];
    }
    trainer->examples_written += turns;
}

void trainer_play(Trainer *trainer)
{
    Contest contest;
    starts_draw(&trainer->variant, &trainer->random, &contest);
    int turns = play_against_itself(trainer, &contest);
    set_targets(trainer, turns, &contest);

    double rate = FIRST_RATE * (1 - (double)trainer->played++ / (double)trainer->games);
    int known = (int)MIN(trainer->examples_written, BUFFER_SIZE);
    for (int i = 0; i < EXAMPLES_A_TURN * turns; i++)
        learn(trainer, &trainer->replay_buffer[random_below(&trainer->random, known)], rate);
}
