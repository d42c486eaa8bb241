/* Folio 97r. */
#include "engine/rulesets/common.h"

#define SIDE_1 1, 2, 3, 4, 5, 6, 7
#define SIDE_2 8, 9, 10, 11, 12, 13, 14
#define SIDE_3 15, 16, 17, 18, 19, 20, 21
#define SIDE_4 22, 23, 24, 25, 26, 27, 28
#define SIDE_5 29, 30, 31, 32, 33, 34, 35
#define SIDE_6 36, 37, 38, 39, 40, 41, 42
#define SIDE_7 43, 44, 45, 46, 47, 48, 49

static const SeatTraits PLANETS[] = {
    {"Saturn", "black", {SIDE_1, SIDE_2, SIDE_3, SIDE_4, SIDE_5, SIDE_6, SIDE_7}},
    {"Jupiter", "green", {SIDE_2, SIDE_3, SIDE_4, SIDE_5, SIDE_6, SIDE_7, SIDE_1}},
    {"Mars", "red", {SIDE_3, SIDE_4, SIDE_5, SIDE_6, SIDE_7, SIDE_1, SIDE_2}},
    {"Sun", "yellow", {SIDE_4, SIDE_5, SIDE_6, SIDE_7, SIDE_1, SIDE_2, SIDE_3}},
    {"Venus", "violet", {SIDE_5, SIDE_6, SIDE_7, SIDE_1, SIDE_2, SIDE_3, SIDE_4}},
    {"Mercury", "many-coloured", {SIDE_6, SIDE_7, SIDE_1, SIDE_2, SIDE_3, SIDE_4, SIDE_5}},
    {"Moon", "white", {SIDE_7, SIDE_1, SIDE_2, SIDE_3, SIDE_4, SIDE_5, SIDE_6}},
};

static const Start START = {{[1] = 7}};

const Ruleset TABLAS_ASTRONOMICAS = {
    .id = "tablas-astronomicas",
    .name = "Tablas Astronómicas",
    .other_names = (const char *const[]){"Astronomical Tables", "Tablas Astronomicas", NULL},
    .summary =
        "Seven planets hunt each other round a ring. A captured counter is gone, and the last one left wins.",
    .folio = "97r",
    .group = &ROUND_THE_TABLE,
    .figures = {142, 76},
    .board = BOARD_HEPTAGONAL,
    .version = 1,
    .rules = {.seat = PLANETS,
              .seats = 7,
              .counters = 7,
              .points = 49,
              .track_length = 49,
              .dice = 3,
              .faces = 7,
              .start = &START,
              .travel = TRAVEL_ROUND,
              .going_off = OFF_NEVER,
              .capture = CAPTURE_SINGLE,
              .captures_for_good = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
