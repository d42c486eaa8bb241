/* The move generator and the turn search, against slow versions that follow the rules page word by word. */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "engine/rules/playout.h"

#include <stdlib.h>
#include <string.h>

enum { OFF = 25 }; /* on the usual board */

/* 0 for the hand, 1 for the first point of the seat's track, and so on; -1 if it is not on the track. */
static int step_of(const Contest *contest, Seat seat, int point)
{
    const uint8_t *track = contest->rules.seat[seat].track;
    const uint8_t *found = memchr(track, point, (size_t)contest->rules.track_length);
    return point == HAND ? 0 : found ? (int)(found - track) + 1 : -1;
}

static bool has_counter_before(const Contest *contest, Seat seat, int step)
{
    for (int point = HAND; point <= contest->rules.points; point++)
        if (contest->position.counters[seat][point] && step_of(contest, seat, point) < step)
            return true;
    return false;
}

static bool may_go_off(const Contest *contest, int step, int die)
{
    const Rules *rules = &contest->rules;
    if (rules->going_off == OFF_PAST_END)
        return true;
    for (Seat seat = 0; seat < rules->seats; seat++)
        if ((seat == contest->holder || rules->waits_for_all) &&
            has_counter_before(contest, seat, rules->track_length - rules->home_length + 1))
            return false;
    return step + die == rules->track_length + 1 || !has_counter_before(contest, contest->holder, step);
}

static bool may_land(const Contest *contest, Move *move)
{
    const Rules *rules = &contest->rules;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        uint8_t count = contest->position.counters[seat][move->to];
        if (count == 0)
            continue;
        if (count == rules->stack_limit)
            return false;
        if (seat == contest->holder && step_of(contest, seat, move->to) <= rules->single_until)
            return false;
        if (seat == contest->holder)
            continue;
        if ((count == 1 && rules->capture == CAPTURE_SINGLE) ||
            (count % 2 == 1 && rules->capture == CAPTURE_UNPAIRED))
            move->captured = (Capture){(uint8_t)seat, 1};
        else if (count % 2 == 1 && rules->capture == CAPTURE_ODD_STACK)
            move->captured = (Capture){(uint8_t)seat, count};
        else
            return false;
    }
    return true;
}

/* Legal, but for any duty to capture or to make the greatest play. */
static bool is_possible(const Contest *contest, int from, int die, Move *move)
{
    const Rules *rules = &contest->rules;
    const uint8_t *own = contest->position.counters[contest->holder];
    *move = (Move){(uint8_t)from, (uint8_t)die, (uint8_t)(rules->points + 1)};
    if (from > rules->points || !own[from] || !memchr(contest->dice.pips, die, contest->dice.count))
        return false;
    if (from != HAND && (own[HAND] || contest->position.opening))
        return false;
    int step = step_of(contest, contest->holder, from);
    if (from != HAND && rules->travel == TRAVEL_NONE)
        return rules->going_off == OFF_BY_NUMBER && die == step;
    if (step + die > rules->track_length && rules->travel != TRAVEL_ROUND)
        return may_go_off(contest, step, die);
    move->to = rules->seat[contest->holder].track[(step + die - 1) % rules->track_length];
    return may_land(contest, move);
}

static bool is_bound_to_capture(const Contest *contest)
{
    Move move;
    for (int from = HAND; contest->rules.must_capture && from <= contest->rules.points; from++)
        for (int die = 1; die <= MAX_FACES; die++)
            if (is_possible(contest, from, die, &move) && move.captured.count)
                return true;
    return false;
}

static int greatest_play(const Contest *contest);

static int greatest_play_from(const Contest *contest, Move move)
{
    Contest after = *contest;
    move_make(&after.rules, &after.position, after.holder, &after.dice, move);
    bool won = position_has_won(&after.rules, &after.position, after.holder);
    return move.die + (won ? dice_total(after.dice) : greatest_play(&after));
}

static int greatest_play(const Contest *contest)
{
    int limit = 0;
    Move move;
    for (int from = HAND; from <= contest->rules.points && limit < dice_total(contest->dice); from++) {
        for (int i = 0; i < contest->dice.count; i++) {
            int pips = is_possible(contest, from, contest->dice.pips[i], &move)
                           ? greatest_play_from(contest, move)
                           : 0;
            limit = pips > limit ? pips : limit;
        }
    }
    return limit;
}

static void compare_moves_of_holder(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    MoveList list;
    moves_list(rules, &contest->position, contest->holder, contest->dice, &list);
    bool bound = is_bound_to_capture(contest);
    int legal_moves = 0, owed = rules->greatest_play ? greatest_play(contest) : 0;
    for (int from = HAND; from <= rules->points + 2; from++) {
        for (int die = 0; die <= MAX_FACES + 1; die++) {
            Move naive, judged = {(uint8_t)from, (uint8_t)die};
            bool legal = is_possible(contest, from, die, &naive) && (naive.captured.count || !bound) &&
                         (!owed || greatest_play_from(contest, naive) == owed);
            MoveVerdict verdict =
                move_judge(rules, &contest->position, contest->holder, contest->dice, &judged);
            assert_int_equal(verdict == MOVE_LEGAL, legal);
            if (!legal)
                continue;
            legal_moves++;
            assert_memory_equal(&judged, &naive, sizeof naive);
            assert_non_null(memmem(list.moves, (size_t)list.count * sizeof naive, &naive, sizeof naive));
        }
    }
    assert_int_equal(list.count, legal_moves);
    assert_int_equal(moves_exist(rules, &contest->position, contest->holder, contest->dice), legal_moves > 0);
}

/* The other seats are asked too, since they are often the ones with no move. */
static void compare_moves(const Contest *contest)
{
    Contest other = *contest;
    for (other.holder = 0; other.holder < contest->rules.seats; other.holder++)
        compare_moves_of_holder(&other);
}

static void listed_and_judged_moves_are_those_of_the_naive_rules(void **state)
{
    (void)state;
    fixture_decisions(120, compare_moves);
}

typedef struct {
    Position position;
    Dice dice;
} Outcome;

typedef struct {
    const Contest *contest;
    Outcome *all;
    size_t count;
} Outcomes;

enum { MAX_ORDERS = 51 * 34 * 17 };

static void add_every_order(Outcomes *found, Position position, Dice dice)
{
    const Contest *contest = found->contest;
    if (position_has_won(&contest->rules, &position, contest->holder))
        dice = (Dice){0};
    MoveList list;
    moves_list(&contest->rules, &position, contest->holder, dice, &list);
    if (!list.count)
        found->all[found->count++] = (Outcome){position, dice};
    for (int i = 0; i < list.count; i++) {
        Outcome next = {position, dice};
        move_make(&contest->rules, &next.position, contest->holder, &next.dice, list.moves[i]);
        add_every_order(found, next.position, next.dice);
    }
}

static bool add_visited(const Play *play, void *context)
{
    Outcomes *found = context;
    Contest after = *found->contest;
    playout_make(&after, play);
    assert_memory_equal(&after.position, &play->position, sizeof after.position);
    found->all[found->count++] = (Outcome){play->position, play->dice};
    return true;
}

static int compare_outcomes(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(Outcome));
}

static void compare_plays(const Contest *contest)
{
    static Outcome every[MAX_ORDERS], visited[MAX_ORDERS];
    Outcomes naive = {contest, every}, searched = {contest, visited};
    add_every_order(&naive, contest->position, contest->dice);
    plays_search(contest, add_visited, &searched);
    qsort(every, naive.count, sizeof *every, compare_outcomes);
    qsort(visited, searched.count, sizeof *visited, compare_outcomes);
    size_t distinct = 0;
    for (size_t i = 0; i < naive.count; i++)
        if (i == 0 || compare_outcomes(&every[i - 1], &every[i]) != 0)
            assert_int_equal(compare_outcomes(&every[i], &visited[distinct++]), 0);
    assert_int_equal(searched.count, distinct);
    Play only;
    assert_int_equal(plays_forced(contest, &only), distinct == 1);
}

static void the_search_visits_each_outcome_of_every_order_of_moves_once(void **state)
{
    (void)state;
    fixture_decisions(80, compare_plays);
}

static void the_search_has_room_for_fifteen_lone_counters_among_lone_rivals(void **state)
{
    (void)state;
    Contest contest = fixture_contest(fixture_variant("seys-dos-y-as", NULL),
                                      "1:1 2:1 3:1 4:1 6:1 7:1 8:1 10:1 11:1 12:1 14:1 15:1 16:1 17:1 18:1 |"
                                      "5:1 9:1 13:1 19:1 20:1 21:1 22:1 23:1 24:1",
                                      "146");
    compare_plays(&contest);
}

static void the_search_has_room_for_seventeen_lone_counters(void **state)
{
    (void)state;
    Contest contest =
        fixture_contest(fixture_variant("diez-casas", NULL),
                        "1:1 2:1 3:1 7:1 8:1 9:1 13:1 14:1 15:1 16:1 17:1 18:1 19:1 20:1 21:1 22:1 23:1 |"
                        "4:1 5:1 6:1 10:1 11:1 12:1 24:1 25:1 26:1 off:8",
                        "345");
    compare_plays(&contest);
}

static void a_refused_move_is_told_which_rule_it_broke(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset, *position, *dice;
        Move move;
        MoveVerdict verdict;
    } CASES[] = {
        {"four-seasons", "", "12", {HAND, 3}, MOVE_NO_SUCH_DIE},
        {"four-seasons", "", "12", {4, 1}, MOVE_NO_COUNTER},
        {"four-seasons", "", "12", {200, 1}, MOVE_NO_COUNTER},
        {"four-seasons", "4:1", "12", {4, 1}, MOVE_MUST_ENTER},
        {"four-seasons", "4:1 off:11", "12", {OFF, 1}, MOVE_CANNOT_MOVE},
        {"four-seasons", "6:12 | 7:2", "12", {6, 1}, MOVE_POINT_CLOSED},
        {"el-mundo", "6:12 | 7:1", "122", {6, 2}, MOVE_MUST_CAPTURE},
        {"el-mundo", "12:1 18:11", "122", {18, 1}, MOVE_NOT_ALL_HOME},
        {"el-mundo", "13:1 18:11", "122", {18, 2}, MOVE_NOT_REARMOST},
        {"doze-canes", "1:1", "12", {1, 1}, MOVE_CANNOT_MOVE},
        {"emperador", "1:14 12:1 | 24:15", "123", {1, 1}, MOVE_LEGAL},
        {"emperador", "1:13 11:1 12:1 | 24:15", "123", {11, 1}, MOVE_NO_DOUBLING},
        {"emperador", "1:14 | 24:15", "123", {HAND, 1}, MOVE_NO_DOUBLING},
        {"fallas", "1:1 19:14 | 6:9 8:2 9:2 10:2", "611", {1, 1}, MOVE_MUST_PLAY_MORE},
        {"laquet", "7:15 | 8:1 9:14", "13", {7, 1}, MOVE_POINT_CLOSED},
        {"doblet", "1:2 2:1 3:1 4:1 5:1 6:1 | 24:1 off:11", "123", {HAND, 1}, MOVE_POINT_CLOSED},
        {"doblet", "1:2 2:1 3:1 4:1 5:1 6:1 | 24:1 off:11", "123", {1, 1}, MOVE_MUST_ENTER},
        {"doblet", "1:2 2:1 off:9 | 24:1 off:11", "123", {1, 2}, MOVE_CANNOT_MOVE},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Contest contest =
            fixture_contest(fixture_variant(CASES[i].ruleset, NULL), CASES[i].position, CASES[i].dice);
        Move move = CASES[i].move;
        assert_int_equal(move_judge(&contest.rules, &contest.position, 0, contest.dice, &move),
                         CASES[i].verdict);
    }
    Contest contest = fixture_contest(fixture_variant("four-seasons", NULL), "4:12", "12");
    contest.position.opening = true;
    assert_int_equal(move_judge(&contest.rules, &contest.position, 0, contest.dice, &(Move){4, 1}),
                     MOVE_OPENING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listed_and_judged_moves_are_those_of_the_naive_rules),
        cmocka_unit_test(the_search_visits_each_outcome_of_every_order_of_moves_once),
        cmocka_unit_test(the_search_has_room_for_fifteen_lone_counters_among_lone_rivals),
        cmocka_unit_test(the_search_has_room_for_seventeen_lone_counters),
        cmocka_unit_test(a_refused_move_is_told_which_rule_it_broke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
