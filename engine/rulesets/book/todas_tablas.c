/* Folio 77v. */
#include "engine/rulesets/common.h"

static const Start START = {{[1] = 2, [12] = 5, [17] = 3, [19] = 5}};

const Ruleset TODAS_TABLAS = {
    .id = "todas-tablas",
    .name = "Todas Tablas",
    .other_names = (const char *const[]){"All Tables", NULL},
    .summary = "Backgammon's ancestor: the same start and two dice, but doubles earn nothing.",
    .folio = "77v",
    .group = &FACE_TO_FACE,
    .figures = {70, 28},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING, USUAL_TRAITS, .dice = 2, .start = &START, .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
