/* Each case of rule-cases.json and book-cases.json: its actions are taken on a contest, and all that it
 * expects is compared. */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/game/event.h"

#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#define FIELD cJSON_GetObjectItemCaseSensitive

static int number(const cJSON *object, const char *name)
{
    return FIELD(object, name)->valueint;
}

static Rules read_rules(const cJSON *given)
{
    Variant variant = fixture_variant(FIELD(given, "ruleset")->valuestring, NULL);
    for (int i = 0; variant.ruleset->options[i]; i++) {
        const Option *option = variant.ruleset->options[i];
        cJSON *value = FIELD(FIELD(given, "options"), option->name);
        char literal[16];
        if (value && cJSON_PrintPreallocated(value, literal, sizeof literal, false))
            variant.choices[i] =
                text_find_word(option->values, option->literal ? literal : value->valuestring);
    }
    return variant_rules(&variant);
}

static Position read_position(const Rules *rules, const cJSON *given)
{
    Position position = position_all_in_hand(rules);
    for (const cJSON *stack = FIELD(given, "stacks")->child; stack; stack = stack->next)
        position.counters[number(stack, "seat")][number(stack, "point")] = (uint8_t)number(stack, "count");
    for (Seat seat = 0; seat < rules->seats; seat++) {
        position.counters[seat][HAND] = (uint8_t)cJSON_GetArrayItem(FIELD(given, "hand"), seat)->valueint;
        position.counters[seat][position.off] =
            (uint8_t)cJSON_GetArrayItem(FIELD(given, "off"), seat)->valueint;
    }
    return position;
}

static void write_list(GString *out, const char *name, const uint8_t *numbers, int count)
{
    g_string_append_printf(out, "\"%s\":[", name);
    for (int i = 0; i < count; i++)
        g_string_append_printf(out, "%s%d", i ? "," : "", numbers[i]);
    g_string_append(out, "]");
}

static void write_move(GString *out, Move move)
{
    g_string_append_printf(out, "\"from\":%d,\"die\":%d,\"to\":%d,\"captured\":[", move.from, move.die,
                           move.to);
    if (move.captured.count)
        g_string_append_printf(out, "{\"seat\":%d,\"count\":%d}", move.captured.seat, move.captured.count);
    g_string_append(out, "]");
}

static void write_result(GString *out, Result result)
{
    g_string_append_printf(out, "\"reason\":\"%s\",\"winner\":", END_REASON_NAMES[result.reason]);
    if (result.winner == NONE)
        g_string_append(out, "null,");
    else
        g_string_append_printf(out, "%d,", result.winner);
    write_list(out, "ranking", result.ranking.seats, result.ranking.count);
}

/* Takes an action of the case, and writes the fields of its event. */
static void take_action(Contest *contest, const cJSON *action, GString *out)
{
    const cJSON *roll = FIELD(action, "roll"), *asked = FIELD(action, "move");
    if (roll) {
        assert_int_equal(contest_next(contest), NEXT_ROLL);
        Dice dice = {0};
        for (const cJSON *die = roll->child; die; die = die->next)
            dice.pips[dice.count++] = (uint8_t)die->valueint;
        g_string_append_printf(out, "\"type\":\"dice_rolled\",\"seat\":%d,", contest->holder);
        write_list(out, "dice", dice.pips, dice.count);
        contest_roll(contest, dice);
    } else if (asked) {
        Move move = {.from = (uint8_t)number(asked, "from"), .die = (uint8_t)number(asked, "die")};
        assert_int_equal(
            move_judge(&contest->rules, &contest->position, contest->holder, contest->dice, &move),
            MOVE_LEGAL);
        g_string_append_printf(out, "\"type\":\"moved\",\"seat\":%d,", contest->holder);
        write_move(out, move);
        contest_move(contest, move);
    } else {
        g_string_append_printf(out, "\"type\":\"seat_left\",\"seat\":%d", number(action, "resign"));
        contest_leave(contest, number(action, "resign"));
    }
}

/* Takes an action that follows by rule, if there is one. True if another may follow it. */
static bool take_consequence(Contest *contest, GString *out)
{
    NextAction action = contest_next(contest);
    if (action == NEXT_PASS) {
        Seat receiver = contest_receiver(contest);
        g_string_append_printf(out, "},{\"type\":\"dice_passed\",\"seat\":%d,\"to_seat\":%d,",
                               contest->holder, receiver);
        write_list(out, "dice", contest->dice.pips, contest->dice.count);
        contest_pass(contest, receiver);
    } else if (action == NEXT_LAPSE) {
        g_string_append_printf(out, "},{\"type\":\"dice_lapsed\",\"seat\":%d,", contest->holder);
        write_list(out, "dice", contest->dice.pips, contest->dice.count);
        contest_lapse(contest);
    } else if (action == NEXT_PUT_OUT) {
        Seat beaten = contest_beaten_seat(contest);
        g_string_append_printf(out, "},{\"type\":\"seat_left\",\"seat\":%d,\"reason\":\"no_counters\"",
                               beaten);
        contest_leave(contest, beaten);
    } else if (action == NEXT_FINISH) {
        g_string_append(out, "},{\"type\":\"game_finished\",");
        write_result(out, contest_result(contest));
    }
    return action == NEXT_LAPSE || action == NEXT_PUT_OUT;
}

static void write_outcome(const Contest *contest, GString *out)
{
    MoveList legal = {0};
    if (contest_next(contest) == NEXT_FINISH) {
        g_string_append(out, "\"turn\":null,\"result\":{");
        write_result(out, contest_result(contest));
    } else {
        moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &legal);
        g_string_append_printf(out, "\"result\":null,\"turn\":{\"roller\":%d,\"seat\":%d,", contest->roller,
                               contest->holder);
        write_list(out, "dice", contest->dice.pips, contest->dice.count);
    }
    g_string_append(out, "},\"legal_moves\":[");
    for (int i = 0; i < legal.count; i++) {
        g_string_append(out, i ? ",{" : "{");
        write_move(out, legal.moves[i]);
        g_string_append(out, "}");
    }
    g_string_append(out, "]");
}

static void play_case(void **state)
{
    const cJSON *given = *state, *expected = FIELD(given, "expect");
    Rules rules = read_rules(given);
    Seat first = number(given, "first_seat");
    Position position = cJSON_IsNull(FIELD(given, "position"))
                            ? position_at_start(&rules, first)
                            : read_position(&rules, FIELD(given, "position"));
    Contest contest;
    contest_start(&contest, &rules, &position, first);

    g_autoptr(GString) text = g_string_new("");
    for (const cJSON *action = FIELD(given, "steps")->child; action; action = action->next) {
        g_string_truncate(text, 0);
        g_string_append(text, "{\"events_of_last_step\":[{");
        take_action(&contest, action, text);
        while (take_consequence(&contest, text))
            continue;
    }
    g_string_append(text, "}],");
    write_outcome(&contest, text);
    g_string_append(text, "}");

    cJSON *outcome = allocated(cJSON_Parse(text->str));
    for (const cJSON *part = outcome->child; part; part = part->next)
        if (!cJSON_Compare(part, FIELD(expected, part->string), true))
            fail_msg("unexpected %s in %s", part->string, text->str);
    position = read_position(&rules, FIELD(expected, "position"));
    assert_memory_equal(contest.position.counters, position.counters, sizeof position.counters);
    cJSON_Delete(outcome);
}

static int play_cases(const char *name)
{
    g_autoptr(GString) file = fixture_file(name);
    cJSON *cases = cJSON_Parse(file->str);
    size_t count = (size_t)cJSON_GetArraySize(cases);
    if (!count)
        return EXIT_FAILURE;
    struct CMUnitTest *tests = g_malloc0(count * sizeof *tests), *test = tests;
    for (cJSON *given = cases->child; given; given = given->next)
        *test++ = (struct CMUnitTest){FIELD(given, "name")->valuestring, play_case, .initial_state = given};
    int failures = _cmocka_run_group_tests(name, tests, count, NULL, NULL);
    free(tests);
    cJSON_Delete(cases);
    return failures;
}

int main(void)
{
    return play_cases("rule-cases.json") + play_cases("book-cases.json");
}
