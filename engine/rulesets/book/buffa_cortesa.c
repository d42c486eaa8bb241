/* Folio 78v. */
#include "engine/rulesets/common.h"

const Ruleset BUFFA_CORTESA = {
    .id = "buffa-cortesa",
    .name = "Buffa Cortesa",
    .other_names = (const char *const[]){"Courteous Buffa", NULL},
    .summary = "Pareia de Entrada with a courtesy: dice that you cannot use go to your rival.",
    .folio = "78v",
    .group = &SAME_WAY_ROUND,
    .figures = {101, 18},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules =
        {.seat = WHITE_AND_BLACK, USUAL_TRAITS, .throws_again = true, .passes_dice = true, .manna = true},
    .options = {&THREE_OR_TWO_DICE},
    .sources = MANUSCRIPT_SOURCES,
};
