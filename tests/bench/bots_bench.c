/* Plays the hard bot against itself in every variant, and measures how long it thinks and how well its
 * win_chance foretells who wins. Usage: bots_bench [GAMES] */
#include "tests/engine/fixtures.h"

#include "engine/base/memory.h"
#include "engine/rules/playout.h"
#include "engine/simulation/simulation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { BANDS = 10, SLOWEST_MICROSECONDS = 100000 };

/* Forecasts that fall in one tenth of the scale. */
typedef struct {
    double count, foretold, won;
    double squared_errors; /* summed by game, since a game's forecasts stand or fall together */
} Band;

typedef struct {
    int64_t decisions, by_microseconds[SLOWEST_MICROSECONDS + 1];
    Band bands[BANDS];
} Measures;

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static RankedPlay decide(const Contest *contest, Measures *measures)
{
    RankedPlay best;
    double start = cpu_microseconds();
    bot_rank(contest, &best, 1);
    measures->by_microseconds[(int)fmin(ceil(cpu_microseconds() - start), SLOWEST_MICROSECONDS)]++;
    measures->decisions++;
    return best;
}

static void measure_game(const Simulation *simulation, int number, Measures *measures)
{
    static Tally unread;
    Band game[BANDS] = {0};
    int made_by[BANDS][MAX_SEATS] = {0};
    Trial trial;
    trial_start(&trial, simulation, number);
    do {
        while (contest_next(&trial.contest) == NEXT_MOVE) {
            RankedPlay best = decide(&trial.contest, measures);
            int band = (int)fmin(best.chances.of[trial.contest.holder] * BANDS, BANDS - 1);
            game[band].count++;
            game[band].foretold += best.chances.of[trial.contest.holder];
            made_by[band][trial.contest.holder]++;
            playout_make(&trial.contest, &best.play);
        }
    } while (trial_step(&trial, &unread));

    for (int i = 0; i < BANDS; i++) {
        Band *band = &measures->bands[i];
        double won = trial.contest.winner == NONE ? 0 : made_by[i][trial.contest.winner];
        band->count += game[i].count;
        band->foretold += game[i].foretold;
        band->won += won;
        band->squared_errors += pow(won - game[i].foretold, 2);
    }
}

static int microseconds_within(const Measures *measures, int percent)
{
    int time = 0;
    for (int64_t done = measures->by_microseconds[0]; 100 * done < percent * measures->decisions;)
        done += measures->by_microseconds[++time];
    return time;
}

static void report(const Variant *variant, const Measures *measures)
{
    printf("%s", variant->ruleset->id);
    for (int i = 0; variant->ruleset->options[i]; i++)
        printf(" %s=%s", variant->ruleset->options[i]->name,
               variant->ruleset->options[i]->values[variant->choices[i]]);
    printf("\n  %lld decisions: median %d us, 99th percentile %d us, slowest %d us\n",
           (long long)measures->decisions, microseconds_within(measures, 50),
           microseconds_within(measures, 99), microseconds_within(measures, 100));
    double gaps = 0;
    for (const Band *band = measures->bands; band < measures->bands + BANDS; band++) {
        gaps += fabs(band->won - band->foretold);
        if (band->count > 0)
            printf("  foretold %4.1f%%, won %4.1f%% +- %.1f\n", 100 * band->foretold / band->count,
                   100 * band->won / band->count, 196 * sqrt(band->squared_errors) / band->count);
    }
    printf("  mean gap %.2f points\n", 100 * gaps / (double)measures->decisions);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    char *rest = "";
    long games = argc > 1 ? strtol(argv[1], &rest, 10) : 4000;
    if (argc > 2 || *rest || games < 1 || games > 1000000) {
        fprintf(stderr, "Usage: bots_bench [GAMES], with 1 to 1000000 games of each variant\n");
        return 2;
    }
    for (Simulation simulation = {.seed = 1}; fixture_next_variant(&simulation.variant);) {
        Measures *measures = allocate_zeroed(sizeof *measures);
        for (int game = 0; game < games; game++)
            measure_game(&simulation, game, measures);
        report(&simulation.variant, measures);
        free(measures);
    }
    return 0;
}
