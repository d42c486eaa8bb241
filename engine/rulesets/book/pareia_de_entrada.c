/* Folio 76v. */
#include "engine/rulesets/common.h"

const Ruleset PAREIA_DE_ENTRADA = {
    .id = "pareia-de-entrada",
    .name = "Pareia de Entrada",
    .other_names = (const char *const[]){"Pair on Entry", NULL},
    .summary = "Both enter at the same table and chase each other round. Dice all alike throw again.",
    .folio = "76v",
    .group = &SAME_WAY_ROUND,
    .figures = {104, 19},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = WHITE_AND_BLACK, USUAL_TRAITS, .throws_again = true, .manna = true},
    .options = {&THREE_OR_TWO_DICE},
    .sources = MANUSCRIPT_SOURCES,
};
