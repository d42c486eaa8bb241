/* Whole games: what must hold at every moment of random play, and the ways a game can end. */
#include "tests/engine/fixtures.h"

#include "engine/bots/levels/random.h"
#include "engine/rules/playout.h"

#include <string.h>

enum { OFF = 25 }; /* on the usual board */

static void check_counters_are_conserved(const Contest *contest)
{
    for (Seat seat = 0; seat < contest->rules.seats; seat++) {
        int in_play = 0;
        for (int point = HAND; point < contest->position.off; point++)
            in_play += contest->position.counters[seat][point];
        int off = contest->position.counters[seat][contest->position.off];
        assert_int_equal(in_play, contest_has_left(contest, seat) ? 0 : contest->rules.counters - off);
    }
    char why[200];
    if (contest->winner == NONE && !contest->leavers.count && contest_beaten_seat(contest) == NONE &&
        !!position_find_flaw(&contest->rules, &contest->position).kind)
        fail_msg("play reached a position that %s", why);
}

static void check_landing(const Contest *contest, Move move)
{
    for (Seat rival = 0; rival < contest->rules.seats && move.to != contest->position.off; rival++) {
        int count = contest->position.counters[rival][move.to];
        if (rival == contest->holder || !count)
            continue;
        assert_true(count == 1 || (count % 2 && contest->rules.capture != CAPTURE_SINGLE));
        assert_int_equal(move.captured.seat, rival);
    }
}

static void move_at_random(Contest *contest, uint64_t *random)
{
    MoveList list;
    moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &list);
    assert_true(list.count > 0);
    assert_false(contest_has_left(contest, contest->holder));
    Move move = list.moves[random_below(random, list.count)];
    check_landing(contest, move);
    Contest before = *contest;
    contest_move(contest, move);
    assert_true(contest->rules.travel == TRAVEL_ROUND ||
                position_distance_left(&contest->rules, &contest->position, before.holder) <
                    position_distance_left(&contest->rules, &before.position, before.holder));
    assert_true(before.position.opening ? move.from == HAND : !contest->position.opening);
}

static void pass_on(Contest *contest)
{
    int seats = contest->rules.seats;
    Seat receiver = contest_receiver(contest);
    assert_true(contest->rules.passes_dice);
    assert_true((receiver - contest->roller + seats) % seats >
                (contest->holder - contest->roller + seats) % seats);
    contest_pass(contest, receiver);
    assert_int_equal(contest_next(contest), NEXT_MOVE);
}

static void check_result(const Contest *contest)
{
    Result result = contest_result(contest);
    if (result.reason == END_TURN_LIMIT) {
        assert_int_equal(contest->turn, TURN_LIMIT + 1);
        return;
    }
    if (result.reason == END_MANNA) {
        assert_true(contest->rules.single_until > 0 && result.winner == NONE && !result.ranking.count);
        return;
    }
    assert_int_equal(result.ranking.seats[0], result.winner);
    assert_false(contest_has_left(contest, result.winner));
    assert_int_equal(result.ranking.count, contest->rules.seats);
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        assert_non_null(memchr(result.ranking.seats, seat, result.ranking.count));
}

/* With `leaving`, any seat may leave at any moment. */
static void play_checked(const Rules *rules, Seat first, bool leaving, uint64_t *random)
{
    Position start = position_at_start(rules, first);
    Contest contest;
    contest_start(&contest, rules, &start, first);
    for (NextAction action; (action = contest_next(&contest)) != NEXT_FINISH;) {
        Seat erasure = random_below(random, 150 * rules->seats);
        if (action == NEXT_PASS)
            pass_on(&contest);
        else if (action == NEXT_LAPSE)
            contest_lapse(&contest);
        else if (action == NEXT_PUT_OUT)
            contest_leave(&contest, contest_beaten_seat(&contest));
        else if (leaving && erasure < rules->seats && !contest_has_left(&contest, erasure))
            contest_leave(&contest, erasure);
        else if (action == NEXT_ROLL)
            contest_roll(&contest, random_throw(random, rules));
        else
            move_at_random(&contest, random);
        check_counters_are_conserved(&contest);
        assert_false(contest_next(&contest) == NEXT_ROLL && contest_has_left(&contest, contest.holder));
    }
    check_result(&contest);
}

static void random_play_of_every_variant_keeps_the_invariants_and_ends(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        Rules rules = variant_rules(&variant);
        for (int game = 0; game < 12; game++)
            play_checked(&rules, game % rules.seats, game % 3 == 0, &random);
    }
}

static Contest in_the_last_turn(const char *position)
{
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), position, "77");
    contest.turn = TURN_LIMIT;
    contest_move(&contest, (Move){12, 7, OFF});
    assert_int_equal(contest_next(&contest), NEXT_MOVE);
    contest_move(&contest, (Move){12, 7, OFF});
    assert_int_equal(contest_next(&contest), NEXT_FINISH);
    return contest;
}

static void a_game_is_drawn_when_the_dice_of_its_last_turn_are_spent(void **state)
{
    (void)state;
    Contest contest = in_the_last_turn("12:3 off:9");
    Result result = contest_result(&contest);
    assert_int_equal(result.reason, END_TURN_LIMIT);
    assert_int_equal(result.winner, NONE);
    assert_int_equal(result.ranking.count, 0);
}

static void the_last_die_of_the_last_turn_can_still_win(void **state)
{
    (void)state;
    Contest contest = in_the_last_turn("12:2 off:10");
    assert_int_equal(contest_result(&contest).reason, END_BORNE_OFF);
}

static void manna_comes_before_the_turn_limit(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("todas-tablas", NULL),
                                      "19:2 20:2 21:2 22:2 23:2 24:4 | 1:4 2:2 3:2 4:2 5:2 6:2", "12");
    contest.turn = TURN_LIMIT;
    assert_int_equal(playout_settle(&contest), NEXT_FINISH);
    assert_int_equal(contest_result(&contest).reason, END_MANNA);
}

static void a_seat_beaten_by_the_last_die_loses_the_roll_that_it_was_owed(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("tablas-astronomicas", NULL),
                                      "1:7 | 2:1 off:6 | 15:7 | 22:7 | 29:7 | 36:7 | 43:7", "1");
    contest_move(&contest, (Move){1, 1, 2, {1, 1}});
    assert_int_equal(playout_settle(&contest), NEXT_ROLL);
    assert_int_equal(contest.roller, 2);
    assert_int_equal(contest.captures[0], 1);
}

static void a_roll_that_a_leaver_owed_goes_to_the_next_seat(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "3:2 off:4", "");
    contest_leave(&contest, 1);
    contest_leave(&contest, 0);
    assert_int_equal(contest_next(&contest), NEXT_ROLL);
    assert_int_equal(contest.roller, 2);
    assert_int_equal(contest.position.counters[0][OFF], 4);
}

static void a_seat_that_left_ranks_last_however_far_it_had_come(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("four-seasons", NULL), "12:1 off:11 | off:11 | | off:1", "12");
    contest_leave(&contest, 1);
    contest_move(&contest, (Move){12, 1, OFF});
    assert_memory_equal(contest_result(&contest).ranking.seats, ((uint8_t[]){0, 3, 2, 1}), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_play_of_every_variant_keeps_the_invariants_and_ends),
        cmocka_unit_test(a_game_is_drawn_when_the_dice_of_its_last_turn_are_spent),
        cmocka_unit_test(the_last_die_of_the_last_turn_can_still_win),
        cmocka_unit_test(manna_comes_before_the_turn_limit),
        cmocka_unit_test(a_seat_beaten_by_the_last_die_loses_the_roll_that_it_was_owed),
        cmocka_unit_test(a_roll_that_a_leaver_owed_goes_to_the_next_seat),
        cmocka_unit_test(a_seat_that_left_ranks_last_however_far_it_had_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
