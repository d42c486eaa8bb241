#include "engine/training/trainer.h"

#include "engine/base/memory.h"
#include "engine/bots/chance.h"
#include "engine/bots/hard.h"
#include "engine/bots/playout.h"
#include "engine/training/starts.h"

#include <endian.h>
#include <stdlib.h>

static const double LAMBDA = 0.7, FIRST_RATE = 0.008;
enum { LESSONS_A_TURN = 2, REMEMBERED = 1 << 15, FIRST_WEIGHT_SPREAD = FIXED_ONE / 10 };

/* A position before a roll, and the chances that the rest of its game suggest. */
typedef struct {
    Contest contest;
    double target[MAX_SEATS];
} Lesson;

/* A row's weights in the network's units, but with the fractions that small steps need. */
typedef struct {
    float weights[HIDDEN_UNITS];
} ExactWeightRow;

struct Trainer {
    const Ruleset *ruleset;
    int64_t games, played;
    uint64_t random;
    int rows;
    WeightRow *network;
    ExactWeightRow *exact;
    Contest turns[TURN_LIMIT]; /* of the game in play */
    /* Lessons are drawn at random from the latest, since those of one game are too much alike. */
    Lesson lessons[REMEMBERED];
    int64_t lessons_written;
};

static void adjust_row(ExactWeightRow *restrict exact, WeightRow *restrict row, const float *restrict steps)
{
    for (int unit = 0; unit < HIDDEN_UNITS; unit++) {
        float weight = exact->weights[unit] + steps[unit];
        weight = weight < FIXED_LIMIT ? weight : FIXED_LIMIT;
        weight = weight > -FIXED_LIMIT ? weight : -FIXED_LIMIT;
        exact->weights[unit] = weight;
    }
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        row->weights[unit] = (int16_t)htole16((uint16_t)(int)exact->weights[unit]);
}

Trainer *trainer_new(const Ruleset *ruleset, int64_t games, uint64_t seed)
{
    Trainer *trainer = allocate_zeroed(sizeof *trainer);
    trainer->ruleset = ruleset;
    trainer->games = games;
    trainer->random = seed;
    trainer->rows = network_rows(&ruleset->rules);
    trainer->network = allocate_zeroed((size_t)trainer->rows * sizeof(WeightRow));
    trainer->exact = allocate_zeroed((size_t)trainer->rows * sizeof(ExactWeightRow));
    for (int row = 0; row < trainer->rows; row++) {
        float first[HIDDEN_UNITS];
        for (int unit = 0; unit < HIDDEN_UNITS; unit++)
            first[unit] =
                (float)(chance_below(&trainer->random, 2 * FIRST_WEIGHT_SPREAD + 1) - FIRST_WEIGHT_SPREAD);
        adjust_row(&trainer->exact[row], &trainer->network[row], first);
    }
    return trainer;
}

void trainer_free(Trainer *trainer)
{
    free(trainer->network);
    free(trainer->exact);
    free(trainer);
}

const WeightRow *trainer_network(const Trainer *trainer)
{
    return trainer->network;
}

/* One step down the gradient of the cross-entropy between the network's chances and the target. */
static void learn(Trainer *trainer, const Lesson *lesson, double rate)
{
    const Contest *contest = &lesson->contest;
    Evaluator evaluator;
    double chances[MAX_SEATS];
    evaluator_start(&evaluator, trainer->network, contest);
    evaluator_chances(&evaluator, contest, chances);

    float input_steps[HIDDEN_UNITS] = {0}, output_steps[HIDDEN_UNITS];
    for (Seat seat = 0; seat < contest->rules.seats; seat++) {
        int row = network_output_row(contest, seat);
        float error = (float)(rate * (lesson->target[seat] - chances[seat]));
        for (int unit = 0; unit < HIDDEN_UNITS; unit++) {
            input_steps[unit] += error * trainer->exact[row].weights[unit];
            output_steps[unit] = error * (float)network_activation(evaluator.sums[unit]);
        }
        adjust_row(&trainer->exact[row], &trainer->network[row], output_steps);
    }
    /* A unit that is silent or saturated has no slope. */
    for (int unit = 0; unit < HIDDEN_UNITS; unit++)
        input_steps[unit] =
            network_activation(evaluator.sums[unit]) == evaluator.sums[unit] ? input_steps[unit] : 0;

    int rows[MAX_INPUTS], count = network_inputs(contest, rows);
    for (int i = 0; i < count; i++)
        adjust_row(&trainer->exact[rows[i]], &trainer->network[rows[i]], input_steps);
}

/* Returns the number of turns, each of which is kept as it stood before its roll. */
static int play_against_itself(Trainer *trainer, Contest *contest)
{
    int turns = 0;
    for (NextStep step; (step = playout_settle(contest)) != NEXT_FINISH;) {
        if (step == NEXT_ROLL) {
            trainer->turns[turns++] = *contest;
            contest_roll(contest, chance_throw(&trainer->random, &contest->rules));
        } else {
            RankedPlay best;
            hard_rank(trainer->network, contest, &best, 1);
            playout_make(contest, &best.play);
        }
    }
    return turns;
}

/* Works back from the result. Each turn's target blends the next turn's target and estimate. */
static void write_lessons(Trainer *trainer, int turns, const Contest *end)
{
    Lesson lesson = {0};
    int seats = trainer->ruleset->rules.seats;
    for (Seat seat = 0; seat < seats; seat++)
        lesson.target[seat] = contest_share_of_win(end, seat);
    while (turns--) {
        lesson.contest = trainer->turns[turns];
        trainer->lessons[trainer->lessons_written++ % REMEMBERED] = lesson;
        Evaluator evaluator;
        double chances[MAX_SEATS];
        evaluator_start(&evaluator, trainer->network, &lesson.contest);
        evaluator_chances(&evaluator, &lesson.contest, chances);
        for (Seat seat = 0; seat < seats; seat++)
            lesson.target[seat] = LAMBDA * lesson.target[seat] + (1 - LAMBDA) * chances[seat];
    }
}

void trainer_play(Trainer *trainer)
{
    Contest contest;
    starts_draw(trainer->ruleset, &trainer->random, &contest);
    int turns = play_against_itself(trainer, &contest);
    write_lessons(trainer, turns, &contest);

    double rate = FIRST_RATE * (1 - (double)trainer->played++ / (double)trainer->games);
    int known = trainer->lessons_written < REMEMBERED ? (int)trainer->lessons_written : REMEMBERED;
    for (int i = 0; i < LESSONS_A_TURN * turns; i++)
        learn(trainer, &trainer->lessons[chance_below(&trainer->random, known)], rate);
}
