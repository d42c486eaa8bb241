/* Folio 77r. */
#include "engine/rulesets/common.h"

/* The book sets the counters out in another way for the game with a fixed die. */
static void choose_fixed_die(Rules *rules, int choice)
{
    static const Start BEGINNERS[] = {{{[5] = 15}}, {{[4] = 1, [5] = 14}}};
    static const Start OTHERS[] = {{{[6] = 15}}, {{[6] = 14, [19] = 1}}};
    rules->fixed_die = (uint8_t)choice;
    rules->beginners_start = &BEGINNERS[choice > 0];
    rules->start = &OTHERS[choice > 0];
}

static const Option FIXED_DIE = {
    .name = "fixed_die",
    .label = "The third die",
    .description = "Throw only two dice, and agree on a number that the third always shows.",
    .literal = true,
    .values = {"0", "1", "2", "3", "4", "5", "6"},
    .value_labels = {"Thrown", "Always 1", "Always 2", "Always 3", "Always 4", "Always 5", "Always 6"},
    .apply = choose_fixed_die,
};

const Ruleset CAB_E_QUINAL = {
    .id = "cab-e-quinal",
    .name = "Cab e Quinal",
    .other_names = (const char *const[]){"Cab and Quinal", NULL},
    .summary = "Two towers of fifteen start one point apart, and race the same way round.",
    .folio = "77r",
    .group = &SAME_WAY_ROUND,
    .figures = {85, 6},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = WHITE_AND_BLACK, USUAL_TRAITS, .dice = 3, .manna = true},
    .options = {&FIXED_DIE},
    .sources = MANUSCRIPT_SOURCES,
};
