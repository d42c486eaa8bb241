/* Folio 79r. */
#include "engine/rulesets/common.h"

const Ruleset BUFFA_DE_BALDRAC = {
    .id = "buffa-de-baldrac",
    .name = "Buffa de Baldrac",
    .other_names = (const char *const[]){NULL},
    .summary = "Enter from opposite ends and meet head on. You must play as many pips as you can.",
    .folio = "79r",
    .group = &FACE_TO_FACE,
    .figures = {78, 16},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING, USUAL_TRAITS, .dice = 3, .greatest_play = true, .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
