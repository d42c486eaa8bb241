/* Start positions: the rulesets' own, and those that a game may be given. */
#include "tests/engine/fixtures.h"

#include "base/memory.h"
#include "engine/bots/training/starts.h"
#include "engine/game/requirements.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

static void expect_verdict(const Rules *rules, Position position, const char *refusal)
{
    Fault fault = {0};
    bool stands = require_valid_position(rules, &position, &fault);
    FaultText worded = fault_text(&fault);
    const char *why = stands ? "is accepted" : worded.text;
    if (stands != !refusal || (refusal && !strstr(why, refusal)))
        fail_msg("the position %s; expected: %s", why, refusal ? refusal : "accepted");
}

static void every_start_and_every_scattered_position_could_stand(void **state)
{
    (void)state;
    uint64_t random = 1;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        Rules rules = variant_rules(&variant);
        for (Seat first = 0; first < rules.seats; first++)
            expect_verdict(&rules, position_at_start(&rules, first), NULL);
        for (int i = 0; i < 50; i++)
            expect_verdict(&rules, starts_scatter(&rules, &random), NULL);
    }
}

static void whoever_begins_seys_dos_y_as_has_the_six_two_and_ace(void **state)
{
    (void)state;
    Variant variant = fixture_variant("seys-dos-y-as", NULL);
    Rules rules = variant_rules(&variant);
    const char *const BY_FIRST_SEAT[] = {"7:8 11:4 12:3 | 8:5 9:5 10:5", "8:5 9:5 10:5 | 7:8 11:4 12:3"};
    for (Seat first = 0; first < 2; first++) {
        Position start = position_at_start(&rules, first),
                 expected = fixture_position(&rules, BY_FIRST_SEAT[first]);
        assert_memory_equal(&start, &expected, sizeof start);
    }
}

static void a_given_position_is_refused_with_its_reason(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset, *option, *position, *refusal;
    } CASES[] = {
        {"four-seasons", NULL, "12:1 | | | 6:1", NULL},
        {"four-seasons", NULL, "13:1", "seat 0 on point 13, which is not on its track"},
        {"el-mundo", NULL, "| | 7:1", "seat 2 on point 7, which is not on its track"},
        {"doze-canes", NULL, "7:1", "not on its track"},
        {"four-seasons", NULL, "8:1 | 8:2", "two seats on point 8"},
        {"four-seasons", "odd_stack=one", "8:1 | 8:10", NULL},
        {"four-seasons", "odd_stack=one", "8:1 | 8:11", "two seats on point 8"},
        {"four-seasons", "odd_stack=one", "8:4 | 8:4", NULL},
        {"four-seasons", "odd_stack=one", "8:5 | 8:4", "two seats on point 8"},
        {"seys-dos-y-as", NULL, "24:1 | 24:1", "two seats on point 24"},
        {"four-seasons", NULL, "| off:12", "already won by seat 1"},
        {"doze-canes", NULL, "1:2 2:2 3:2", "already won by seat 0"},
        {"doze-canes", NULL, "1:3", "a pair would have closed"},
        {"doze-canes", NULL, "off:1", "counters off"},
        {"medio-emperador", NULL, "7:1", "not on its track"},
        {"emperador", NULL, "1:13 13:2 | 24:15", NULL},
        {"emperador", NULL, "1:13 12:2 | 24:15", "2 counters on point 12, where seat 0 may not double"},
        {"emperador", NULL, "1:10 | 24:15", NULL},
        {"emperador", NULL, "1:9 | 24:15", "already won by seat 1, by barata"},
        {"medio-emperador", NULL, "", NULL},
        {"laquet", NULL, "7:14 | 8:15", "counters in hand"},
        {"tablas-astronomicas", NULL, "1:6 | 8:7 | 15:7 | 22:7 | 29:7 | 36:7 | 49:7", "counters in hand"},
        {"tablas-astronomicas", NULL, "1:7 | off:7 | 15:7 | 22:7 | 29:7 | 36:7 | 49:7",
         "seat 1 without a counter"},
        {"doblet", NULL, "1:3 off:9 | 24:1 off:11", "3 counters on point 1"},
        {"doblet", NULL, "1:2 2:2 3:2 4:2 5:2 6:1 | 24:1 off:11", NULL},
        {"doblet", NULL, "1:2 2:2 3:2 4:2 5:2 | 24:1 off:11", "piles for seat 0"},
        {"doblet", NULL, "1:2 2:2 3:2 4:2 5:1 6:1 off:1 | 24:1 off:11", "piles for seat 0"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Variant variant = fixture_variant(CASES[i].ruleset, CASES[i].option);
        Rules rules = variant_rules(&variant);
        expect_verdict(&rules, fixture_position(&rules, CASES[i].position), CASES[i].refusal);
    }
}

static void a_given_position_must_have_the_right_seats_and_counters(void **state)
{
    (void)state;
    const Rules *rules = &ruleset_find("seys-dos-y-as")->rules;
    Position one_short = position_all_in_hand(rules), third_seat = one_short, four_seats = one_short;
    one_short.counters[1][HAND]--;
    third_seat.counters[2][5] = 1;
    four_seats.seats = 4;
    expect_verdict(rules, one_short, "gives seat 1 14 counters");
    expect_verdict(rules, third_seat, "gives seat 2 1 counters");
    expect_verdict(rules, four_seats, "must list 2 seats");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_and_every_scattered_position_could_stand),
        cmocka_unit_test(whoever_begins_seys_dos_y_as_has_the_six_two_and_ace),
        cmocka_unit_test(a_given_position_is_refused_with_its_reason),
        cmocka_unit_test(a_given_position_must_have_the_right_seats_and_counters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
