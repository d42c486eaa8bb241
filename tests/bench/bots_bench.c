/* Measures the bots, for the figures in docs/bots.md. Times are CPU times, and ID may be `all`.
 *
 *   calibration GAMES [ID]    hard against itself, in each variant: its time, and how true its chances are
 *   match GAMES ID ONE REST   one level, or file of weights, against another, on mirrored dice
 *   analysis GAMES [ID]       each level's mean loss, and the mean luck
 *   figures GAMES [ID]        a ruleset's length and luck; fails if its Figures are out of date
 *   kernels GAMES [ID]        the network's speed with and without its vector path
 */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/bots/network/weights.h"
#include "engine/bots/search/endings.h"
#include "engine/bots/simulation/statistics.h"
#include "engine/rules/playout.h"
#include "engine/rulesets/catalogue.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BANDS = 10, SLOWEST_MICROSECONDS = 1000000 };

static Tally unread;

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

typedef struct {
    int count, by_microseconds[SLOWEST_MICROSECONDS + 1];
} Times;

static void times_add(Times *times, double start)
{
    times->by_microseconds[(int)fmin(ceil(cpu_microseconds() - start), SLOWEST_MICROSECONDS)]++;
    times->count++;
}

static double milliseconds_within(const Times *times, int percent)
{
    int time = 0;
    for (int64_t done = times->by_microseconds[0]; 100 * done < (int64_t)percent * times->count;)
        done += times->by_microseconds[++time];
    return time / 1000.0;
}

static void times_report_and_free(Times *times)
{
    printf("; median %.3f ms, 99th percentile %.3f, slowest %.3f\n", milliseconds_within(times, 50),
           milliseconds_within(times, 99), milliseconds_within(times, 100));
    fflush(stdout);
    free(times);
}

typedef struct {
    double count, sum, squares;
} Sample;

static void sample_add(Sample *sample, double value)
{
    *sample = (Sample){sample->count + 1, sample->sum + value, sample->squares + value * value};
}

/* In per cent, with half of its 95% interval. */
static void sample_report(const char *what, Sample sample)
{
    double mean = sample.sum / sample.count,
           variance = (sample.squares - mean * sample.sum) / (sample.count - 1);
    if (sample.count > 1)
        printf(" %s %.2f +- %.2f", what, 100 * mean, 196 * sqrt(fmax(variance, 0) / sample.count));
}

static Evaluator evaluator_for(const Variant *variant)
{
    Rules rules = variant_rules(variant);
    Evaluator evaluator = {0};
    assert_true(weights_built_in(&rules, &evaluator.network));
    return evaluator;
}

static Simulation all_of_level(Variant variant, BotLevel level)
{
    Simulation simulation = {variant, .seed = 1};
    for (Seat seat = 0; seat < MAX_SEATS; seat++)
        simulation.bots[seat] = level;
    return simulation;
}

/* Forecasts by tenths of the scale, and by the seat that they are of. */
typedef struct {
    double made[BANDS][MAX_SEATS], foretold[BANDS];
} Forecasts;

typedef struct {
    double count, surplus[BANDS];
} Gaps;

static void add_forecast(Forecasts *forecasts, Seat seat, double chance)
{
    int band = (int)fmin(chance * BANDS, BANDS - 1);
    forecasts->made[band][seat]++;
    forecasts->foretold[band] += chance;
}

static void settle_forecasts(const Forecasts *forecasts, const Contest *end, Gaps *gaps)
{
    for (int band = 0; band < BANDS; band++) {
        gaps->surplus[band] -= forecasts->foretold[band];
        for (Seat seat = 0; seat < end->rules.seats; seat++) {
            gaps->count += forecasts->made[band][seat];
            gaps->surplus[band] += forecasts->made[band][seat] * contest_share_of_win(end, seat);
        }
    }
}

static double mean_gap(const Gaps *gaps)
{
    double total = 0;
    for (int band = 0; band < BANDS; band++)
        total += fabs(gaps->surplus[band]);
    return gaps->count > 0 ? 100 * total / gaps->count : 0;
}

/* Some seat could finish within two throws. */
static bool is_nearly_over(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    for (Seat seat = 0; seat < rules->seats; seat++)
        if (rules->counters - contest->position.counters[seat][contest->position.off] <= 2 * rules->dice)
            return !rules->captures_for_good || contest_seats_playing(contest) == 2;
    return false;
}

/* Each forecast is hard's. In endings, one in each game is also asked of the search, as a hint would be. */
static void measure_calibration(Variant variant, int games)
{
    Simulation simulation = all_of_level(variant, BOT_HARD);
    Evaluator evaluator = evaluator_for(&variant);
    Times *times = g_new0(Times, 1);
    Gaps gaps[3] = {0};
    for (int game = 0; game < games; game++) {
        Forecasts all = {0}, late = {0}, searched = {0};
        Trial trial;
        trial_start(&trial, &simulation, game);
        Contest *contest = &trial.contest;
        for (int late_turns = 0; trial_advance(&trial, &unread);) {
            for (RankedPlay best; contest_next(contest) == NEXT_MOVE;) {
                Seat seat = contest->holder;
                double start = cpu_microseconds();
                evaluate_plays(&evaluator, contest, &best, 1);
                times_add(times, start);
                add_forecast(&all, seat, best.chances.of[seat]);
                bool is_late = is_nearly_over(contest);
                playout_make(contest, &best.play);
                if (is_late && late_turns++ == game % 3) {
                    Search *search = search_new(&contest->rules);
                    add_forecast(&late, seat, best.chances.of[seat]);
                    add_forecast(&searched, seat, search_chances(search, contest).of[seat]);
                    search_free(search);
                }
            }
        }
        settle_forecasts(&all, contest, &gaps[0]);
        settle_forecasts(&late, contest, &gaps[1]);
        settle_forecasts(&searched, contest, &gaps[2]);
    }
    printf("%s", variant.ruleset->id);
    for (int i = 0; variant.ruleset->options[i]; i++)
        if (variant.choices[i])
            printf(" %s=%s", variant.ruleset->options[i]->name,
                   variant.ruleset->options[i]->values[variant.choices[i]]);
    printf(": mean gap %.2f points; in %.0f endings %.2f, searched %.2f", mean_gap(&gaps[0]), gaps[1].count,
           mean_gap(&gaps[1]), mean_gap(&gaps[2]));
    times_report_and_free(times);
}

/* A level, or hard with the weights in a file. */
typedef struct {
    int level;
    Evaluator evaluator;
} Player;

static Player player_named(const char *name, const Rules *rules)
{
    Player player = {text_find_word(BOT_NAMES, name)};
    if (player.level == NONE) {
        GString *file = fixture_file_at(name); /* kept until the program ends */
        assert_true(weights_read(rules, file->str, file->len, &player.evaluator.network));
    }
    return player;
}

static void player_move(Player *player, Trial *trial)
{
    RankedPlay best;
    if (player->level == NONE)
        evaluate_plays(&player->evaluator, &trial->contest, &best, 1);
    else
        bot_choose((BotLevel)player->level, &trial->contest, &trial->bot_random, &best.play);
    playout_make(&trial->contest, &best.play);
}

/* Each run of dice is played with `one` in every seat in turn. Where the expert plays, each result is also
 * given less the luck of all its throws: that has the same mean, and far less noise. */
static void measure_match(Variant variant, int games, const char *one, const char *rest)
{
    Rules rules = variant_rules(&variant);
    Simulation simulation = {variant, .seed = 7};
    Player players[] = {player_named(rest, &rules), player_named(one, &rules)};
    bool adjusts = players[1].level == BOT_EXPERT;
    Times *times = g_new0(Times, 1);
    Sample plain = {0}, adjusted = {0};
    for (int run = 0; run < games / rules.seats; run++) {
        double won = 0, lucky = 0;
        for (Seat seat = 0; seat < rules.seats; seat++) {
            Trial trial;
            trial_start(&trial, &simulation, run);
            for (NextAction action; (action = playout_settle(&trial.contest)) != NEXT_FINISH;) {
                Contest before = trial.contest;
                double start = cpu_microseconds(), luck[MAX_SEATS];
                if (action == NEXT_MOVE)
                    player_move(&players[before.holder == seat], &trial);
                else
                    trial_advance(&trial, &unread);
                if (action == NEXT_MOVE && before.holder == seat)
                    times_add(times, start);
                if (action == NEXT_ROLL && adjusts) {
                    Search *search = search_new(&rules);
                    search_luck(search, &before, trial.contest.dice, luck);
                    search_free(search);
                    lucky += luck[seat];
                }
            }
            won += contest_share_of_win(&trial.contest, seat);
        }
        sample_add(&plain, won / rules.seats);
        sample_add(&adjusted, (won - lucky) / rules.seats);
    }
    printf("%s: %s against %s, %d games:", variant.ruleset->id, one, rest, (int)plain.count * rules.seats);
    sample_report("won", plain);
    if (adjusts)
        sample_report("less luck", adjusted);
    times_report_and_free(times);
}

/* In games between hard bots, every level is asked for its play of each throw. */
static void measure_analysis(Variant variant, int games)
{
    Simulation simulation = all_of_level(variant, BOT_HARD);
    Sample losses[BOT_EXPERT + 1] = {0}, lucks = {0};
    for (int game = 0; game < games; game++) {
        Trial trial;
        trial_start(&trial, &simulation, game);
        const Contest *contest = &trial.contest;
        Search *search = search_new(&contest->rules);
        for (Contest before = *contest; trial_advance(&trial, &unread); before = *contest) {
            RankedPlay ranked[MAX_RANKED];
            double luck[MAX_SEATS];
            if (contest_next(&before) == NEXT_ROLL) {
                search_luck(search, &before, contest->dice, luck);
                sample_add(&lucks, luck[before.roller]);
            }
            if (contest_next(contest) != NEXT_MOVE || search_rank(search, contest, ranked) < 2)
                continue;
            for (int level = 0; level < BOT_EXPERT; level++) {
                Play play;
                bot_choose((BotLevel)level, contest, &trial.bot_random, &play);
                double after = search_play(search, contest, &play).of[contest->holder];
                sample_add(&losses[level], fmax(ranked[0].chances.of[contest->holder] - after, 0));
            }
        }
        search_free(search);
    }
    printf("%s, mean loss:", variant.ruleset->id);
    for (int level = 0; level < BOT_EXPERT; level++)
        sample_report(BOT_NAMES[level], losses[level]);
    printf("; over %.0f throws,", lucks.count);
    sample_report("mean luck", lucks);
    puts("");
}

static bool measure_figures(Variant variant, int games)
{
    Figures stated = variant.ruleset->figures, found = simulation_figures(variant.ruleset, games);
    bool holds =
        abs(found.turns - stated.turns) <= 1 + stated.turns / 20 && abs(found.luck - stated.luck) <= 5;
    printf("%s: {%d, %d}%s\n", variant.ruleset->id, found.turns, found.luck, holds ? "" : ", not as stated");
    return holds;
}

static void measure_kernels(Variant variant, int games)
{
    Simulation simulation = all_of_level(variant, BOT_HARD);
    Evaluator evaluators[] = {evaluator_for(&variant), evaluator_for(&variant)};
    evaluators[0].network.kernels = &PORTABLE_KERNELS;
    double afresh[2] = {0}, ranking[2] = {0}, chances[MAX_SEATS];
    int asked = 0;
    for (int game = 0; game < games; game++) {
        Trial trial;
        for (trial_start(&trial, &simulation, game); trial_advance(&trial, &unread);) {
            for (int i = 0; i < 2 && contest_next(&trial.contest) == NEXT_MOVE; i++) {
                double start = cpu_microseconds();
                for (int again = 0; again < 50; again++, asked += !i)
                    network_evaluate(&evaluators[i].network, &trial.contest, chances);
                double middle = cpu_microseconds();
                evaluate_plays(&evaluators[i], &trial.contest, &(RankedPlay){0}, 1);
                afresh[i] += middle - start;
                ranking[i] += cpu_microseconds() - middle;
            }
        }
    }
    printf("%s, portable and fastest: %.0f and %.0f ns a position afresh; %.0f and %.0f in a ranking, all "
           "told\n",
           variant.ruleset->id, 1000 * afresh[0] / asked, 1000 * afresh[1] / asked,
           1000 * ranking[0] / (double)evaluators[0].positions,
           1000 * ranking[1] / (double)evaluators[1].positions);
}

static int misuse(void)
{
    fputs("Usage: bots_bench [calibration|match|analysis|figures|kernels] [GAMES] [ID] [ONE REST]\n", stderr);
    return 2;
}

int main(int argc, char **argv)
{
    static const char *const MODES[] = {"calibration", "match", "analysis", "figures", "kernels", NULL};
    enum { CALIBRATION, MATCH, ANALYSIS, FIGURES, KERNELS };
    int named = argc > 1 ? text_find_word(MODES, argv[1]) : NONE, mode = named == NONE ? CALIBRATION : named;
    char **words = argv + 1 + (named != NONE), *rest = "";
    int count = argc - (int)(words - argv);
    long games = count > 0 ? strtol(words[0], &rest, 10) : 4000;
    const Ruleset *only = count > 1 ? ruleset_find(words[1]) : NULL;
    if (*rest || games < 1 || games > 1000000 || (count > 1 && !only && strcmp(words[1], "all") != 0) ||
        (mode == MATCH ? count != 4 : count > 2))
        return misuse();
    bool well = true;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        int changed = fixture_options_changed(&variant);
        if ((only && variant.ruleset != only) || changed > (mode == CALIBRATION))
            continue;
        if (mode == CALIBRATION)
            measure_calibration(variant, (int)games);
        else if (mode == MATCH)
            measure_match(variant, (int)games, words[2], words[3]);
        else if (mode == ANALYSIS)
            measure_analysis(variant, (int)games);
        else if (mode == FIGURES)
            well &= measure_figures(variant, (int)games);
        else
            measure_kernels(variant, (int)games);
    }
    return !well;
}
