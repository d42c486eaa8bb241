/* The list of throws, the search, and the exact endings, against a solver that simply tries everything. */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "engine/bots/levels/bots.h"
#include "engine/bots/levels/random.h"
#include "engine/bots/search/endings.h"
#include "engine/bots/search/transposition.h"
#include "engine/rules/playout.h"

#include <math.h>
#include <sodium.h>
#include <string.h>

static void each_throw_is_listed_once_with_its_share_of_the_ways_to_roll(void **state)
{
    (void)state;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        Rules rules = variant_rules(&variant);
        Throws throws;
        throws_list(&rules, &throws);
        int ways = (int)pow(rules.faces, dice_thrown(&rules)), found[MAX_THROWS] = {0}, total = 0;
        for (int way = 0; way < ways; way++) {
            Dice dice = {(uint8_t)rules.dice, {0, 0, rules.fixed_die}};
            for (int i = 0, rest = way; i < dice_thrown(&rules); i++, rest /= rules.faces)
                dice.pips[i] = (uint8_t)(1 + rest % rules.faces);
            for (int i = 0; i < throws.count; i++)
                found[i] += dice_key(throws.dice[i]) == dice_key(dice);
        }
        for (int i = 0; i < throws.count; total += found[i++])
            assert_float_equal(throws.odds[i] * ways, found[i], 1e-4);
        assert_int_equal(total, ways);
    }
}

/* The chance of seat 0, over every roll in every order and every move, for `turns` more turns. What is
 * undecided by then counts as a half. */
static double naive_chance(TranspositionTable *memory, Contest contest, int turns)
{
    NextAction action = playout_settle(&contest);
    if (action == NEXT_FINISH || (action == NEXT_ROLL && !turns))
        return action == NEXT_FINISH ? contest_share_of_win(&contest, 0) : 0.5;
    const Rules *rules = &contest.rules;
    uint8_t state[2 * ROW_SIZE + 8] = {(uint8_t)turns, (uint8_t)contest.roller, (uint8_t)contest.holder,
                                       contest.throws_again};
    memcpy(mempcpy(state + 4, &contest.dice, 4), contest.position.counters, (size_t)2 * ROW_SIZE);
    uint64_t key;
    crypto_shorthash((uint8_t *)&key, state, sizeof state, (uint8_t[crypto_shorthash_KEYBYTES]){0});
    bool added;
    int number = transposition_find(memory, key, &added);
    if (!added)
        return *(double *)transposition_record(memory, number);
    MoveList list;
    moves_list(rules, &contest.position, contest.holder, contest.dice, &list);
    int ways = action == NEXT_ROLL ? (int)pow(rules->faces, rules->dice) : list.count;
    double chance = action == NEXT_MOVE && contest.holder != 0;
    for (int way = 0; way < ways; way++) {
        Contest next = contest;
        Dice dice = {0};
        for (int rest = way; dice.count < rules->dice; rest /= rules->faces)
            dice.pips[dice.count++] = (uint8_t)(1 + rest % rules->faces);
        if (action == NEXT_ROLL) {
            contest_roll(&next, dice);
            chance += naive_chance(memory, next, turns - 1) / ways;
        } else {
            contest_move(&next, list.moves[way]);
            chance = (contest.holder ? fmin : fmax)(chance, naive_chance(memory, next, turns));
        }
    }
    return *(double *)transposition_record(memory, number) = chance;
}

static Chances best_chances(const Contest *contest)
{
    RankedPlay ranked[MAX_RANKED];
    assert_true(bot_rank(contest, ranked) > 0);
    return ranked[0].chances;
}

static Chances chances_of(const Contest *contest)
{
    if (contest->dice.count)
        return best_chances(contest);
    Search *search = search_new(&contest->rules);
    Chances chances = search_chances(search, contest);
    search_free(search);
    return chances;
}

static void small_endings_are_exact_and_agree_with_the_naive_solver(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset, *option, *position, *dice;
    } CASES[] = {
        {"todas-tablas", NULL, "19:1 21:1 22:1 off:12 | 6:1 3:1 2:1 off:12", "13"},
        {"todas-tablas", NULL, "20:1 22:1 23:2 24:1 off:10 | 4:1 3:1 2:2 1:1 off:10", ""},
        {"fallas", NULL, "19:2 23:1 24:1 off:11 | 6:1 5:1 2:1 off:12", "124"},
        {"diez-casas", NULL, "22:1 26:1 28:2 off:13 | 7:1 4:1 off:15", "137"},
        {"medio-emperador", NULL, "19:1 22:1 off:13 | 5:1 4:1 off:13", ""},
        {"laquet", NULL, "21:1 23:1 off:13 | 20:1 22:1 off:13", ""},
        {"seys-dos-y-as", NULL, "24:8 off:7 | 23:6 off:9", ""},
        {"doze-canes", NULL, "1:2 2:2 3:1 | 4:2 5:2", ""},
        {"doblet", NULL, "1:1 2:2 off:9 | 24:1 20:1 off:10", "256"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Contest contest = fixture_contest(fixture_variant(CASES[i].ruleset, CASES[i].option),
                                          CASES[i].position, CASES[i].dice);
        TranspositionTable memory = {sizeof(double)};
        Chances chances = chances_of(&contest);
        double naive = naive_chance(&memory, contest, contest.rules.travel == TRAVEL_NONE ? 36 : 14);
        if (!chances.exact || fabs(chances.of[0] - naive) > 1e-6)
            fail_msg("%s: %.8f%s, not %.8f", CASES[i].position, chances.of[0],
                     chances.exact ? "" : " (estimated)", naive);
        transposition_clear(&memory);
    }
}

static void a_race_that_is_decided_by_counting_is_certain(void **state)
{
    (void)state;
    Variant seys = fixture_variant("seys-dos-y-as", NULL);
    Contest won = fixture_contest(seys, "24:9 off:6 | 23:7 off:8", "654");
    Contest lost = fixture_contest(seys, "23:7 off:8 | 24:6 off:9", "654");
    assert_true(best_chances(&won).exact && best_chances(&won).of[0] == 1);
    assert_true(best_chances(&lost).exact && best_chances(&lost).of[0] == 0);
}

static void an_ending_that_a_capture_could_turn_is_not_called_exact(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("seys-dos-y-as", NULL), "19:4 off:11 | 22:1 24:3 off:11", "");
    Chances chances = chances_of(&contest);
    assert_true(!chances.exact && chances.of[0] > 0.01 && chances.of[0] < 0.99);
}

static RaceSide home_at_random(int counters, uint64_t *random)
{
    RaceSide side = {.rearmost = 6};
    while (counters--)
        side.at[1 + random_below(random, 6)]++;
    return side;
}

static void the_estimate_of_a_race_is_close_to_its_exact_value(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (int dice = 2; dice <= 3; dice++) {
        Throws throws;
        Rules rules = {.dice = dice, .faces = 6, .home_length = 6};
        throws_list(&rules, &throws);
        ShortRaces *exact = short_races_new(&throws);
        LongRaces *estimated = long_races_new(&throws, &rules);
        for (int i = 0; i < 200; i++) {
            RaceSide homes[] = {home_at_random(3 + i % 3, &random), home_at_random(3 + i / 3 % 3, &random)};
            double chances[2];
            assert_true(long_race_chances(estimated, homes, 2, chances));
            assert_float_equal(chances[0],
                               short_race_chance(exact, race_side_home(&homes[0]), race_side_home(&homes[1])),
                               0.02);
        }
        short_races_free(exact);
        long_races_free(estimated);
    }
}

static void a_race_that_is_not_yet_home_is_close_to_the_naive_solver(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("todas-tablas", NULL), "13:1 21:1 off:13 | 8:1 7:1 off:13", "");
    TranspositionTable memory = {sizeof(double)};
    Chances chances = chances_of(&contest);
    assert_false(chances.exact);
    assert_float_equal(chances.of[0], naive_chance(&memory, contest, 10), 0.02);
    transposition_clear(&memory);
}

/* Each seat bears off whenever it can, and otherwise moves its rearmost counter by its largest die. */
static Seat winner_of_plain_play(Contest contest, uint64_t *random)
{
    for (NextAction action; (action = playout_settle(&contest)) != NEXT_FINISH;) {
        MoveList list;
        moves_list(&contest.rules, &contest.position, contest.holder, contest.dice, &list);
        const Move *best = list.moves;
        for (const Move *move = best; move < list.moves + list.count; move++)
            if (best->to != contest.position.off &&
                (move->to == contest.position.off || move->from == best->from))
                best = move;
        if (action == NEXT_ROLL)
            contest_roll(&contest, random_throw(random, &contest.rules));
        else
            contest_move(&contest, *best);
    }
    return contest.winner;
}

/* With 10,000 games, 0.02 is four standard errors. */
static void a_long_race_and_the_games_of_chance_end_as_forecast(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset, *position;
        bool exact;
    } CASES[] = {
        {"quinze-tablas", "19:2 20:2 22:3 23:1 24:2 off:5 | 6:1 5:2 3:2 2:3 1:1 off:6", false},
        {"doblet", "1:2 2:2 3:1 4:1 5:1 6:1 | 24:1 23:1 22:1 21:1 20:1 19:1", true},
        {"doze-canes", "", true},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Variant variant = fixture_variant(CASES[i].ruleset, NULL);
        Contest contest = fixture_contest(variant, CASES[i].position, "");
        uint64_t random = 1;
        int wins = 0;
        for (int game = 0; game < 10000; game++)
            wins += winner_of_plain_play(contest, &random) == 0;
        Chances chances = chances_of(&contest);
        assert_int_equal(chances.exact, CASES[i].exact);
        assert_float_equal(chances.of[0], wins / 10000.0, 0.02);
    }
}

static void luck_averages_exactly_zero_over_the_throws(void **state)
{
    (void)state;
    Contest contests[] = {
        fixture_contest(fixture_variant("four-seasons", NULL), "3:2 9:1 | 7:2 12:1 | 13:3 | 2:1", ""),
        fixture_contest(fixture_variant("buffa-cortesa", "dice=2"), "1:2 2:2 | 3:2 4:2", ""),
        fixture_contest(fixture_variant("todas-tablas", NULL), "19:3 22:4 off:8 | 6:2 1:5 off:8", ""),
    };
    for (const Contest *contest = contests; contest < contests + COUNT_OF(contests); contest++) {
        Search *search = search_new(&contest->rules);
        Throws throws;
        throws_list(&contest->rules, &throws);
        double mean = 0, best = 0, luck[MAX_SEATS];
        for (int i = 0; i < throws.count; i++) {
            search_luck(search, contest, throws.dice[i], luck);
            mean += throws.odds[i] * luck[0];
            best = fmax(best, luck[0]);
        }
        assert_true(fabs(mean) < 1e-12 && best > 0.001);
        search_free(search);
    }
}

static void the_search_sees_that_a_throw_again_can_win_before_the_rival_moves(void **state)
{
    (void)state;
    /* White needs two turns and Black one, so White wins just when it throws a pair. Only Black's 1-1, which
     * is blocked, gives it a little more. */
    Contest contest =
        fixture_contest(fixture_variant("pareia-de-entrada", "dice=2"), "24:4 off:11 | 23:1 off:14", "");
    Chances chances = chances_of(&contest);
    assert_true(chances.exact && chances.of[0] >= 1.0 / 6 && chances.of[0] < 1.0 / 6 + 0.03);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_throw_is_listed_once_with_its_share_of_the_ways_to_roll),
        cmocka_unit_test(small_endings_are_exact_and_agree_with_the_naive_solver),
        cmocka_unit_test(a_race_that_is_decided_by_counting_is_certain),
        cmocka_unit_test(an_ending_that_a_capture_could_turn_is_not_called_exact),
        cmocka_unit_test(the_estimate_of_a_race_is_close_to_its_exact_value),
        cmocka_unit_test(a_race_that_is_not_yet_home_is_close_to_the_naive_solver),
        cmocka_unit_test(a_long_race_and_the_games_of_chance_end_as_forecast),
        cmocka_unit_test(luck_averages_exactly_zero_over_the_throws),
        cmocka_unit_test(the_search_sees_that_a_throw_again_can_win_before_the_rival_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
