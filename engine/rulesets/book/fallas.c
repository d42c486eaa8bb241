/* Folio 74v. */
#include "engine/rulesets/common.h"

static const Start START = {{[1] = 2, [19] = 13}};

const Ruleset FALLAS = {
    .id = "fallas",
    .name = "Fallas",
    .other_names = (const char *const[]){"Fayles", NULL},
    .summary = "Bring two stragglers home. One throw that you cannot play in full loses the game.",
    .folio = "74v",
    .group = &FACE_TO_FACE,
    .figures = {18, 65},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING,
              USUAL_TRAITS,
              .dice = 3,
              .start = &START,
              .greatest_play = true,
              .failing = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
