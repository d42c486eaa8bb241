/* Folio 74r. */
#include "engine/rulesets/common.h"

/* These are the lower counters of the piles. The upper ones are the hand. */
static const Start START = {{[1] = 1, [2] = 1, [3] = 1, [4] = 1, [5] = 1, [6] = 1}};

const Ruleset DOBLET = {
    .id = "doblet",
    .name = "Doblet",
    .other_names = (const char *const[]){"Doublets", NULL},
    .summary = "Lower six piles and take them off, by luck alone. What you cannot use goes to your rival.",
    .folio = "74r",
    .group = &PURE_CHANCE,
    .figures = {17, 100},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING,
              .seats = 2,
              .counters = 12,
              .points = 24,
              .track_length = 6,
              .home_length = 6,
              .dice = 3,
              .faces = 6,
              .start = &START,
              .travel = TRAVEL_NONE,
              .going_off = OFF_BY_NUMBER,
              .capture = CAPTURE_NONE,
              .stack_limit = 2,
              .piles = true,
              .passes_dice = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
