/* Folio 85r. */
#include "engine/rulesets/common.h"

static const SeatTraits FACING_ON_28[] = {
    {"White", "white", {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14,
                        15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28}},
    {"Black", "black", {28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15,
                        14, 13, 12, 11, 10, 9,  8,  7,  6,  5,  4,  3,  2,  1}},
};

static const Start START = {{[1] = 17}};

const Ruleset DIEZ_CASAS = {
    .id = "diez-casas",
    .name = "Diez Casas",
    .other_names = (const char *const[]){"Tables of the Ten-Square Chess", NULL},
    .summary = "Emperador made larger: 28 points, seventeen counters each and seven-sided dice.",
    .folio = "85r",
    .group = &EMPERORS_GAMES,
    .figures = {106, 4},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING_ON_28,
              .seats = 2,
              .counters = 17,
              .points = 28,
              .track_length = 28,
              .home_length = 7,
              .dice = 3,
              .faces = 7,
              .going_off = OFF_FROM_HOME,
              .capture = CAPTURE_SINGLE,
              .start = &START,
              .single_until = 14,
              .barata = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
