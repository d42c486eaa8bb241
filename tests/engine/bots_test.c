#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "engine/bots/levels/easy.h"
#include "engine/bots/network/weights.h"
#include "engine/bots/search/throws.h"
#include "engine/bots/simulation/statistics.h"
#include "engine/rules/playout.h"
#include "engine/rulesets/catalogue.h"

#include <endian.h>
#include <math.h>
#include <string.h>

static void check_is_whole_and_legal(const Contest *contest, const Play *play)
{
    Play again;
    play_begin(contest, &again);
    for (int i = 0; i < play->count; i++) {
        Move move = play->moves[i];
        assert_int_equal(move_judge(&contest->rules, &again.position, contest->holder, again.dice, &move),
                         MOVE_LEGAL);
        assert_memory_equal(&move, &play->moves[i], sizeof move);
        play_extend(contest, &again, move);
    }
    assert_memory_equal(&again.position, &play->position, sizeof again.position);
    assert_false(moves_exist(&contest->rules, &again.position, contest->holder, again.dice));
}

static void check_each_level(const Contest *contest)
{
    uint64_t random = (uint64_t)contest->turn;
    for (int level = 0; level < BOT_EXPERT; level++) {
        Play play;
        bot_choose((BotLevel)level, contest, level == BOT_RANDOM ? &random : NULL, &play);
        check_is_whole_and_legal(contest, &play);
    }
}

static void every_bot_makes_a_whole_legal_play_and_only_random_needs_chance(void **state)
{
    (void)state;
    fixture_decisions(20, check_each_level);
}

static void check_ranking(const Contest *contest)
{
    Seat seat = contest->holder;
    RankedPlay ranked[MAX_RANKED];
    int count = bot_rank(contest, ranked);
    assert_in_range(count, 1, MAX_RANKED);
    for (int i = 0; i < count; i++) {
        check_is_whole_and_legal(contest, &ranked[i].play);
        assert_true(ranked[i].chances.of[seat] >= 0 &&
                    ranked[i].chances.of[seat] <= (i ? ranked[i - 1].chances.of[seat] : 1));
    }
    Play chosen;
    bot_choose(BOT_EXPERT, contest, NULL, &chosen);
    assert_memory_equal(&chosen.position, &ranked[0].play.position, sizeof(Position));
}

static void a_ranking_is_best_first_and_begins_with_the_experts_play(void **state)
{
    (void)state;
    fixture_decisions(1, check_ranking);
}

static void check_accumulator(const Contest *contest)
{
    Network network;
    if (!weights_built_in(&contest->rules, &network))
        return;
    Contest other = *contest;
    other.position = position_at_start(&contest->rules, 0);
    for (int i = 0; i < contest->leavers.count; i++)
        memcpy(other.position.counters[contest->leavers.seats[i]],
               contest->position.counters[contest->leavers.seats[i]], ROW_SIZE);
    Accumulator following;
    double chances[MAX_SEATS] = {0}, portable[MAX_SEATS] = {0}, total = 0;
    accumulator_start(&following, &network, &other);
    accumulator_chances(&following, &contest->position, chances);

    Inputs inputs;
    inputs_list(contest, &contest->position, &inputs);
    for (int unit = 0; unit < network.units; unit++) {
        int sum = 0;
        for (int i = 0; i < inputs.count; i++)
            sum += (int16_t)le16toh((uint16_t)network.weights[inputs.rows[i] * network.units + unit]);
        assert_int_equal(following.sums[unit], sum);
    }
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        total += contest_has_left(contest, seat) ? 0 : chances[seat];
    assert_float_equal(total, 1, 1e-6);
    network.kernels = &PORTABLE_KERNELS;
    network_evaluate(&network, contest, portable);
    assert_memory_equal(portable, chances, sizeof chances);
}

static void following_a_position_gives_its_exact_sums_and_shares_the_win_among_those_playing(void **state)
{
    (void)state;
    fixture_decisions(20, check_accumulator);
}

static void random_picks_each_distinct_move_equally_often(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "1:10 3:1 5:1", "11");
    int picked[MAX_POINTS] = {0};
    uint64_t random = 0;
    for (int i = 0; i < 3000; i++) {
        Play play;
        bot_choose(BOT_RANDOM, &contest, &random, &play);
        picked[play.moves[0].from]++;
    }
    for (int point = 1; point <= 5; point += 2)
        assert_in_range(picked[point], 920, 1080);
}

static void easy_goes_off_then_covers_then_captures_then_brings_up_the_rear(void **state)
{
    (void)state;
    static const struct {
        const char *position;
        int from;
    } CASES[] = {
        {"1:8 2:1 4:1 12:2", 2}, {"1:8 3:1 4:2 12:1", 12}, {"1:2 2:1 4:1 5:8 | 7:1", 2},
        {"1:2 5:10 | 7:1", 5},   {"1:2 5:10", 1},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), CASES[i].position, "2");
        Play play;
        bot_choose(BOT_EASY, &contest, NULL, &play);
        assert_int_equal(play.moves[0].from, CASES[i].from);
    }
}

static bool stop_at_a_win(const Play *play, void *contest)
{
    Contest *rolled = contest;
    if (position_has_won(&rolled->rules, &play->position, rolled->holder))
        rolled->winner = rolled->holder;
    return rolled->winner == NONE;
}

static bool some_throw_wins(const Contest *contest)
{
    Throws throws;
    throws_list(&contest->rules, &throws);
    Contest rolled = *contest;
    for (int i = 0; i < throws.count && rolled.winner == NONE; i++) {
        rolled.dice = throws.dice[i];
        plays_search(&rolled, stop_at_a_win, &rolled);
    }
    return rolled.winner != NONE;
}

static void easy_takes_a_barata_and_does_not_walk_into_one(void **state)
{
    (void)state;
    Variant emperador = fixture_variant("emperador", NULL);
    Play play;
    Contest winning = fixture_contest(emperador, "1:13 7:1 13:1 | 24:9 23:1 22:1 21:1 20:1 19:1 10:1", "126");
    easy_choose(&winning, &play);
    playout_make(&winning, &play);
    assert_int_equal(winning.ending, END_BARATA);

    /* Playing from the rear would fill the entry table, with the counter on 8 open to capture. */
    Contest exposed = fixture_contest(emperador, "1:11 5:1 6:1 8:1 13:1 | 24:13 12:2", "123");
    Contest careless = exposed;
    for (uint8_t die = 1; die <= 3; die++)
        contest_move(&careless, (Move){1, die, 1 + die});
    assert_true(some_throw_wins(&careless));
    easy_choose(&exposed, &play);
    playout_make(&exposed, &play);
    assert_false(some_throw_wins(&exposed));
}

static void medium_never_misses_a_win_and_otherwise_plays_as_hard_or_as_easy(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("todas-tablas", NULL), "19:1 24:1 off:13 | 1:1 off:14", "16");
    int as_level[2] = {0};
    Play play, easy, hard;
    for (contest.turn = 1; contest.turn <= 20; contest.turn++) {
        bot_choose(BOT_MEDIUM, &contest, NULL, &play);
        assert_true(position_has_won(&contest.rules, &play.position, 0));
    }
    contest.position = position_at_start(&contest.rules, 0);
    contest.dice = (Dice){2, {5, 6}};
    bot_choose(BOT_EASY, &contest, NULL, &easy);
    bot_choose(BOT_HARD, &contest, NULL, &hard);
    for (contest.turn = 1; contest.turn <= 40; contest.turn++) {
        bot_choose(BOT_MEDIUM, &contest, NULL, &play);
        as_level[0] += memcmp(&play.position, &easy.position, sizeof play.position) == 0;
        as_level[1] += memcmp(&play.position, &hard.position, sizeof play.position) == 0;
    }
    assert_true(as_level[0] > 5 && as_level[1] > 5 && as_level[0] + as_level[1] == 40);
}

static RankedPlay best_play(const Contest *contest)
{
    RankedPlay ranked[MAX_RANKED];
    assert_true(bot_rank(contest, ranked) > 0);
    return ranked[0];
}

static double win_chance(const Contest *contest)
{
    return best_play(contest).chances.of[contest->holder];
}

static void hard_finds_the_one_order_that_wins_and_calls_it_certain(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("seys-dos-y-as", NULL), "19:1 22:1 24:1 off:12", "136");
    assert_true(win_chance(&contest) == 1);
}

static void a_die_that_must_pass_to_a_winner_leaves_no_chance(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("four-seasons", NULL), "| 18:1 off:11 | | 1:2 2:2", "12");
    Contest passed = contest;
    assert_int_equal(playout_settle(&passed), NEXT_MOVE);
    assert_true(win_chance(&passed) == 1);
    contest.dice.pips[1] = 3;
    assert_true(win_chance(&contest) == 0);
}

static void a_rival_about_to_win_is_no_threat_once_it_has_left(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "6:4 off:8 | 18:1 off:11", "77");
    assert_true(win_chance(&contest) < 0.1);
    contest_leave(&contest, 1);
    assert_true(win_chance(&contest) > 0.9);
}

static void a_draw_is_worth_an_equal_share(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "", "12");
    contest.turn = TURN_LIMIT;
    assert_float_equal(win_chance(&contest), 0.25, 1e-9);
}

static void every_ruleset_has_weights_and_they_fit_only_their_own_version_and_shape(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++)
        assert_true(bots_have_weights(RULESETS[i]));
    Rules rules = variant_rules(&(Variant){ruleset_find("doze-canes")});
    g_autoptr(GString) file = g_string_new("");
    Network network;
    assert_true(weights_built_in(&rules, &network));
    weights_write(&rules, &network, file);
    assert_true(weights_read(&rules, file->str, file->len, &network));
    assert_false(weights_read(&rules, file->str, file->len - 1, &network));
    assert_false(weights_read(&ruleset_find("el-mundo")->rules, file->str, file->len, &network));
    for (int i = 0; i < 16; i++) {
        file->str[i] ^= 1;
        assert_false(weights_read(&rules, file->str, file->len, &network));
        file->str[i] ^= 1;
    }
}

static void without_weights_hard_plays_as_easy(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "1:8 2:1 4:1 12:2", "25");
    contest.rules.ruleset_id = "untrained";
    Play easy;
    bot_choose(BOT_EASY, &contest, NULL, &easy);
    RankedPlay best = best_play(&contest);
    assert_memory_equal(best.play.moves, easy.moves, sizeof easy.moves);
    assert_true(best.chances.of[0] == 0.25);
}

static double share_of_first_seat(Variant variant, BotLevel level, BotLevel rivals, int games)
{
    Simulation simulation = {variant, {level, rivals, rivals, rivals, rivals, rivals, rivals}, 1};
    Tally tally = {0};
    for (int game = 0; game < games; game++)
        simulation_play(&simulation, game, &tally);
    return statistics_share(tally.wins[0], games).low;
}

/* Short matches that catch a broken bot. docs/bots.md has the long ones. */
static void easy_beats_random_and_hard_beats_easy_under_every_option(void **state)
{
    (void)state;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        Rules rules = variant_rules(&variant);
        assert_true(weights_built_in(&rules, &(Network){0}));
        if (rules.travel == TRAVEL_NONE || fixture_options_changed(&variant) > 1)
            continue;
        /* Where the better bot wins nearly always, a few games show it. */
        int games = variant.ruleset->figures.luck < 35 ? 12 : 150;
        if (share_of_first_seat(variant, BOT_EASY, BOT_RANDOM, 10 + games) <= 1.0 / rules.seats ||
            share_of_first_seat(variant, BOT_HARD, BOT_EASY, games) <= 1.0 / rules.seats)
            fail_msg("the bots are out of order in %s", variant.ruleset->id);
    }
}

/* Each game gives one forecast, so that they are independent: the first made in turn `turn`. */
static void expect_favourites_and_outsiders_to_win_as_forecast(const char *ruleset, int turn, int games)
{
    Simulation simulation = {fixture_variant(ruleset, NULL), {BOT_HARD, BOT_HARD, BOT_HARD, BOT_HARD}, 1};
    Tally tally = {0};
    Rules rules = variant_rules(&simulation.variant);
    Evaluator evaluator = {0};
    assert_true(weights_built_in(&rules, &evaluator.network));
    double surplus[2] = {0}, variance[2] = {0};
    for (int game = 0; game < games; game++) {
        Trial trial;
        Seat seat = NONE;
        double chance = 0;
        trial_start(&trial, &simulation, game);
        do {
            if (seat == NONE && trial.contest.turn == turn && contest_next(&trial.contest) == NEXT_MOVE) {
                seat = trial.contest.holder;
                chance = evaluate_contest(&evaluator, &trial.contest).of[seat];
            }
        } while (trial_advance(&trial, &tally));
        bool favourite = chance * trial.contest.rules.seats > 1;
        surplus[favourite] += (trial.contest.winner == seat) - chance;
        variance[favourite] += chance * (1 - chance);
    }
    for (int group = 0; group < 2; group++)
        assert_true(fabs(surplus[group]) < 3 * sqrt(variance[group]));
}

static void win_chance_is_calibrated(void **state)
{
    (void)state;
    expect_favourites_and_outsiders_to_win_as_forecast("four-seasons", 60, 300);
    expect_favourites_and_outsiders_to_win_as_forecast("doze-canes", 5, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bot_makes_a_whole_legal_play_and_only_random_needs_chance),
        cmocka_unit_test(a_ranking_is_best_first_and_begins_with_the_experts_play),
        cmocka_unit_test(following_a_position_gives_its_exact_sums_and_shares_the_win_among_those_playing),
        cmocka_unit_test(random_picks_each_distinct_move_equally_often),
        cmocka_unit_test(easy_goes_off_then_covers_then_captures_then_brings_up_the_rear),
        cmocka_unit_test(easy_takes_a_barata_and_does_not_walk_into_one),
        cmocka_unit_test(medium_never_misses_a_win_and_otherwise_plays_as_hard_or_as_easy),
        cmocka_unit_test(hard_finds_the_one_order_that_wins_and_calls_it_certain),
        cmocka_unit_test(a_die_that_must_pass_to_a_winner_leaves_no_chance),
        cmocka_unit_test(a_rival_about_to_win_is_no_threat_once_it_has_left),
        cmocka_unit_test(a_draw_is_worth_an_equal_share),
        cmocka_unit_test(every_ruleset_has_weights_and_they_fit_only_their_own_version_and_shape),
        cmocka_unit_test(without_weights_hard_plays_as_easy),
        cmocka_unit_test(easy_beats_random_and_hard_beats_easy_under_every_option),
        cmocka_unit_test(win_chance_is_calibrated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
