/* Folio 73r. The text gives no rules: the start is from the picture, and the rest is the family's usual. */
#include "engine/rulesets/common.h"

static const Start START = {{[1] = 2, [2] = 2, [3] = 2, [4] = 2, [5] = 2, [6] = 2, [7] = 2, [8] = 1}};

const Ruleset QUINZE_TABLAS = {
    .id = "quinze-tablas",
    .name = "Quinze Tablas",
    .other_names = (const char *const[]){"Fifteen Tables", NULL},
    .summary = "A reconstruction of the book's first game: two long lines of pairs pass through each other.",
    .folio = "73r",
    .reconstruction = true,
    .group = &FACE_TO_FACE,
    .figures = {64, 16},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING, USUAL_TRAITS, .dice = 3, .start = &START, .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
