#include "engine/bots/training/trainer.h"

#include "base/memory.h"
#include "engine/bots/levels/chance.h"
#include "engine/bots/search/glance.h"
#include "engine/bots/training/starts.h"
#include "engine/rules/playout.h"

#include <stdlib.h>
#include <string.h>

static const double LAMBDA = 0.7, FIRST_RATE = 0.008;
enum { LESSONS_A_TURN = 2, REMEMBERED = 1 << 15, FIRST_WEIGHT_SPREAD = FIXED_ONE / 10 };

/* A position before a roll, and the chances that the rest of its game suggest. */
typedef struct {
    double target[MAX_SEATS];
    int order[MAX_SEATS];
    Inputs inputs;
} Lesson;

struct Trainer {
    const Ruleset *ruleset;
    int64_t games, played;
    uint64_t random;
    Judge judge;
    Weight *weights;
    float *exact; /* the same weights, with the fractions that small steps need */
    /* Lessons are drawn at random from the latest, since those of one game are too much alike. */
    Lesson lessons[REMEMBERED];
    int64_t lessons_written;
};

_Static_assert((int)REMEMBERED > (int)TURN_LIMIT, "a whole game is remembered");

static void adjust_rows(Trainer *trainer, const uint16_t *rows, int count, const float *steps)
{
    const Network *network = &trainer->judge.network;
    network->kernels->adjust_rows(trainer->exact, trainer->weights, network->units, rows, count, steps);
}

Trainer *trainer_new(const Ruleset *ruleset, int units, int64_t games, uint64_t seed)
{
    Trainer *trainer = g_malloc0(sizeof *trainer);
    int rows = inputs_rows(&ruleset->rules);
    trainer->ruleset = ruleset;
    trainer->games = games;
    trainer->random = seed;
    trainer->weights = g_malloc0((size_t)rows * (size_t)units * sizeof(Weight));
    trainer->exact = g_malloc0((size_t)rows * (size_t)units * sizeof(float));
    trainer->judge.network = (Network){trainer->weights, units, kernels_fastest()};
    for (int row = 0; row < rows; row++) {
        float first[MAX_UNITS];
        for (int unit = 0; unit < units; unit++)
            first[unit] =
                (float)(chance_below(&trainer->random, 2 * FIRST_WEIGHT_SPREAD + 1) - FIRST_WEIGHT_SPREAD);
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
    return &trainer->judge.network;
}

static void estimate(const Trainer *trainer, const Lesson *lesson, int16_t sums[MAX_UNITS], double *chances)
{
    network_sums(&trainer->judge.network, &lesson->inputs, sums);
    network_chances(&trainer->judge.network, sums, trainer->ruleset->rules.seats, lesson->order, chances);
}

/* One step down the gradient of the cross-entropy between the network's chances and the target. */
static void learn(Trainer *trainer, const Lesson *lesson, double rate)
{
    /* The mask changes nothing, but tells the compiler that the loops below are of whole vectors. */
    int units = trainer->judge.network.units & -BLOCK_UNITS;
    int16_t sums[MAX_UNITS];
    double chances[MAX_SEATS];
    estimate(trainer, lesson, sums, chances);

    float input_steps[MAX_UNITS] = {0}, output_steps[MAX_UNITS];
    for (Seat seat = 0; seat < trainer->ruleset->rules.seats; seat++) {
        if (lesson->order[seat] == NONE)
            continue;
        uint16_t row = (uint16_t)lesson->order[seat];
        const float *output = &trainer->exact[row * units];
        float error = (float)(rate * (lesson->target[seat] - chances[seat]));
        for (int unit = 0; unit < units; unit++) {
            input_steps[unit] += error * output[unit];
            output_steps[unit] = error * (float)activation_of(sums[unit]);
        }
        adjust_rows(trainer, &row, 1, output_steps);
    }
    /* A unit that is silent or saturated has no slope. */
    for (int unit = 0; unit < units; unit++)
        input_steps[unit] *= (float)(activation_of(sums[unit]) == sums[unit]);
    adjust_rows(trainer, lesson->inputs.rows, lesson->inputs.count, input_steps);
}

static Lesson *lesson_numbered(Trainer *trainer, int64_t number)
{
    return &trainer->lessons[number % REMEMBERED];
}

/* Begins a lesson for each turn, as it stood before its roll, and returns how many. */
static int play_against_itself(Trainer *trainer, Contest *contest)
{
    int turns = 0;
    for (NextStep step; (step = playout_settle(contest)) != NEXT_FINISH;) {
        if (step == NEXT_ROLL) {
            Lesson *lesson = lesson_numbered(trainer, trainer->lessons_written + turns++);
            inputs_list(contest, &contest->position, &lesson->inputs);
            inputs_order(contest, lesson->order);
            contest_roll(contest, chance_throw(&trainer->random, &contest->rules));
        } else {
            RankedPlay best;
            glance_rank(&trainer->judge, contest, &best, 1);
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
        Lesson *lesson = lesson_numbered(trainer, trainer->lessons_written + turn);
        memcpy(lesson->target, target.of, sizeof target.of);
        int16_t sums[MAX_UNITS];
        double chances[MAX_SEATS];
        estimate(trainer, lesson, sums, chances);
        for (Seat seat = 0; seat < end->rules.seats; seat++)
            target.of[seat] = LAMBDA * target.of[seat] + (1 - LAMBDA) * chances[seat];
    }
    trainer->lessons_written += turns;
}

void trainer_play(Trainer *trainer)
{
    Contest contest;
    starts_draw(trainer->ruleset, &trainer->random, &contest);
    int turns = play_against_itself(trainer, &contest);
    set_targets(trainer, turns, &contest);

    double rate = FIRST_RATE * (1 - (double)trainer->played++ / (double)trainer->games);
    int known = trainer->lessons_written < REMEMBERED ? (int)trainer->lessons_written : REMEMBERED;
    for (int i = 0; i < LESSONS_A_TURN * turns; i++)
        learn(trainer, &trainer->lessons[chance_below(&trainer->random, known)], rate);
}
