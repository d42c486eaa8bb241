/* Folio 78r. */
#include "engine/rulesets/common.h"

static const SeatTraits THREE_TABLES[] = {
    {"White", "white", {SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
    {"Black", "black", {SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
};

static const Start BEGINNERS = {{[1] = 2, [2] = 3, [3] = 3, [4] = 3, [5] = 3, [18] = 1}};
static const Start OTHERS = {{[6] = 14, [7] = 1}};

const Ruleset LAQUET = {
    .id = "laquet",
    .name = "Laquet",
    .other_names = (const char *const[]){"Laquete", NULL},
    .summary =
        "Nothing is captured: one counter blocks a point, and dice that you cannot use go to your rival.",
    .folio = "78r",
    .group = &SAME_WAY_ROUND,
    .figures = {56, 49},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = THREE_TABLES,
              .seats = 2,
              .counters = 15,
              .points = 24,
              .track_length = 18,
              .home_length = 6,
              .dice = 2,
              .faces = 6,
              .going_off = OFF_FROM_HOME,
              .capture = CAPTURE_NONE,
              .start = &OTHERS,
              .beginners_start = &BEGINNERS,
              .passes_dice = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
