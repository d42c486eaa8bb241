/* The simulator: its counts, its statistics, and agreement with a separate implementation of the rules. */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "engine/bots/simulation/statistics.h"

#include <math.h>

static void play_games(const Simulation *simulation, int first, int stride, int games, Tally *tally)
{
    for (int game = first; game < games; game += stride)
        simulation_play(simulation, game, tally);
}

static void expect_near(const char *what, double got, double expected, double share)
{
    if (fabs(got - expected) > share * expected)
        fail_msg("%s: %.2f is not within %.1f%% of %.2f", what, got, 100 * share, expected);
}

/* The tolerances are about three standard errors of the two samples together. */
static void random_play_agrees_with_the_figures_of_a_separate_implementation(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset;
        int games;
        double turns, moves, captures, passes, length_tolerance, other_tolerance;
    } FIGURES[] = {
        {"four-seasons", 3000, 115.4, 229.8, 44.5, 8.8, 0.015, 0.05},
        {"el-mundo", 500, 518, 1552, 663, 82, 0.09, 0.11},
        {"seys-dos-y-as", 2000, 98.3, 290.4, 47.0, 0, 0.03, 0.05},
        {"doze-canes", 20000, 11.7, 15.8, 5.4, 0, 0.02, 0.03},
    };
    for (int i = 0; i < COUNT_OF(FIGURES); i++) {
        Simulation simulation = {fixture_variant(FIGURES[i].ruleset, NULL), .seed = 1};
        Tally tally = {0};
        play_games(&simulation, 0, 1, FIGURES[i].games, &tally);
        double games = FIGURES[i].games;
        expect_near("turns", statistics_mean_turns(&tally).value, FIGURES[i].turns,
                    FIGURES[i].length_tolerance);
        expect_near("moves", (double)tally.moves / games, FIGURES[i].moves, FIGURES[i].length_tolerance);
        expect_near("captures", (double)tally.capturing_moves / games, FIGURES[i].captures,
                    FIGURES[i].other_tolerance);
        expect_near("passes", (double)tally.passes / games, FIGURES[i].passes, FIGURES[i].other_tolerance);
    }
}

/* The samples are small, so each mean may be four of its standard errors out, or 2%; moves and captures,
 * which go with the length, get as much room and a little more. */
static void random_play_of_the_rest_of_the_book_agrees_with_a_separate_implementation(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset, *option;
        double turns, moves, captures, passes;
        EndReason ending;
        double share;
    } FIGURES[] = {
        {"quinze-tablas", NULL, 158.0, 465.6, 79.3, 0, END_BORNE_OFF, 1},
        {"doblet", NULL, 16.61, 32.2, 0, 5.4, END_BORNE_OFF, 1},
        {"fallas", NULL, 25.97, 76.3, 6.0, 0, END_FAILED, 0.356},
        {"emperador", NULL, 41.4, 100.2, 19.5, 0, END_BARATA, 0.959},
        {"medio-emperador", NULL, 93.8, 122.1, 31.8, 0, END_MANNA, 0.085},
        {"medio-emperador", "dice=3", 60.6, 122.1, 30.3, 0, END_MANNA, 0.072},
        {"pareia-de-entrada", NULL, 135.1, 377.4, 60.5, 0, END_BORNE_OFF, 1},
        {"pareia-de-entrada", "dice=2", 200.1, 368.9, 59.2, 0, END_BORNE_OFF, 1},
        {"cab-e-quinal", NULL, 109.4, 322.6, 48.7, 0, END_BORNE_OFF, 1},
        {"cab-e-quinal", "fixed_die=6", 77.3, 225.0, 28.0, 0, END_BORNE_OFF, 1},
        {"todas-tablas", NULL, 117.3, 221.5, 34.6, 0, END_BORNE_OFF, 1},
        {"laquet", NULL, 62.73, 123.8, 0, 7.5, END_BORNE_OFF, 1},
        {"buffa-cortesa", NULL, 122.0, 365.0, 56.2, 11.3, END_BORNE_OFF, 1},
        {"buffa-cortesa", "dice=2", 178.5, 356.5, 54.5, 16.5, END_BORNE_OFF, 1},
        {"buffa-de-baldrac", NULL, 173.6, 512.8, 82.2, 0, END_BORNE_OFF, 1},
        {"reencontrat", NULL, 39.9, 101.0, 21.0, 0, END_BARATA, 0.999},
        {"diez-casas", NULL, 56.3, 135.2, 26.4, 0, END_BARATA, 0.949},
        {"tablas-astronomicas", NULL, 133.6, 399.4, 47.9, 0, END_LAST_SEAT, 1},
        {"seys-dos-y-as", "start=six-ahead", 94.0, 277.3, 44.0, 0, END_BORNE_OFF, 1},
        {"el-mundo", "bearing_off=all", 579, 1731, 691, 121, END_BORNE_OFF, 1},
    };
    for (int i = 0; i < COUNT_OF(FIGURES); i++) {
        Simulation simulation = {fixture_variant(FIGURES[i].ruleset, FIGURES[i].option), .seed = 1};
        Tally tally = {0};
        play_games(&simulation, 0, 1, (int)(100000 / FIGURES[i].moves), &tally);
        Estimate turns = statistics_mean_turns(&tally);
        double games = (double)tally.games, tolerance = fmax(0.02, 2 * (turns.high / turns.value - 1));
        expect_near(FIGURES[i].ruleset, turns.value, FIGURES[i].turns, tolerance);
        expect_near("moves", (double)tally.moves / games, FIGURES[i].moves, tolerance);
        expect_near("captures", (double)tally.capturing_moves / games, FIGURES[i].captures, 2 * tolerance);
        expect_near("passes", (double)tally.passes / games, FIGURES[i].passes, 4 * tolerance);
        double share = FIGURES[i].share, got = (double)tally.endings[FIGURES[i].ending] / games;
        assert_true(fabs(got - share) <= 4 * sqrt(share * (1 - share) / games));
    }
}

static void a_tally_depends_on_the_seed_and_not_on_how_the_games_are_shared_out(void **state)
{
    (void)state;
    Simulation simulation = {fixture_variant("four-seasons", NULL), {BOT_HARD, BOT_EASY}, 7};
    Tally whole = {0}, sum = {0}, other = {0};
    play_games(&simulation, 0, 1, 30, &whole);
    for (int share = 2; share >= 0; share--) {
        Tally part = {0};
        play_games(&simulation, share, 3, 30, &part);
        tally_add(&sum, &part);
    }
    assert_memory_equal(&sum, &whole, sizeof whole);
    simulation.seed++;
    play_games(&simulation, 0, 1, 30, &other);
    assert_memory_not_equal(&other, &whole, sizeof whole);
}

static void seats_take_turns_to_begin_and_a_win_is_counted_by_seat_and_by_order(void **state)
{
    (void)state;
    Simulation simulation = {fixture_variant("four-seasons", NULL), .seed = 1};
    for (int game = 0; game < 12; game++) {
        Trial trial;
        Tally tally = {0};
        trial_start(&trial, &simulation, game);
        assert_int_equal(trial.contest.roller, game % 4);
        while (trial_advance(&trial, &tally))
            continue;
        assert_int_equal(tally.wins[trial.contest.winner], 1);
        assert_int_equal(tally.wins_by_order[(trial.contest.winner + 12 - game) % 4], 1);
        assert_int_equal(tally.lengths[trial.contest.turn], 1);
    }
}

static void a_share_has_wilsons_interval(void **state)
{
    (void)state;
    Estimate some = statistics_share(81, 263), none = statistics_share(0, 20);
    assert_float_equal(some.low, 0.2553, 0.0001);
    assert_float_equal(some.high, 0.3662, 0.0001);
    assert_float_equal(none.low, 0, 0);
    assert_float_equal(none.high, 0.1611, 0.0001);
}

static void lengths_give_a_mean_with_its_interval_and_percentiles(void **state)
{
    (void)state;
    Tally tally = {.games = 4, .lengths = {[10] = 2, [20] = 1, [TURN_LIMIT] = 1}};
    assert_int_equal(statistics_turns_within(&tally, 0), 10);
    assert_int_equal(statistics_turns_within(&tally, 50), 10);
    assert_int_equal(statistics_turns_within(&tally, 51), 20);
    assert_int_equal(statistics_turns_within(&tally, 100), TURN_LIMIT);
    tally = (Tally){.games = 100, .lengths = {[10] = 50, [20] = 50}};
    assert_float_equal(statistics_mean_turns(&tally).value, 15, 0);
    assert_float_equal(statistics_mean_turns(&tally).high, 15.985, 0.001);
}

/* Enough to catch a figure that was never measured. `bots_bench figures` holds them closely. */
static void each_ruleset_states_about_how_long_its_games_are(void **state)
{
    (void)state;
    for (Variant variant = {0}; fixture_next_variant(&variant);)
        if (!fixture_options_changed(&variant))
            expect_near(variant.ruleset->id, simulation_figures(variant.ruleset, 5).turns,
                        variant.ruleset->figures.turns, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_ruleset_states_about_how_long_its_games_are),
        cmocka_unit_test(random_play_agrees_with_the_figures_of_a_separate_implementation),
        cmocka_unit_test(random_play_of_the_rest_of_the_book_agrees_with_a_separate_implementation),
        cmocka_unit_test(a_tally_depends_on_the_seed_and_not_on_how_the_games_are_shared_out),
        cmocka_unit_test(seats_take_turns_to_begin_and_a_win_is_counted_by_seat_and_by_order),
        cmocka_unit_test(a_share_has_wilsons_interval),
        cmocka_unit_test(lengths_give_a_mean_with_its_interval_and_percentiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
