/* Folio 75. */
#include "engine/rulesets/common.h"

/* The game is named for the six, two and ace points, on which the first player starts. */
static const Start BEGINNERS = {{[7] = 8, [11] = 4, [12] = 3}}, OTHERS = {{[8] = 5, [9] = 5, [10] = 5}};

const Ruleset SEYS_DOS_Y_AS = {
    .id = "seys-dos-y-as",
    .name = "Seys Dos y As",
    .other_names = (const char *const[]){"Six, Two and Ace", NULL},
    .summary = "Two players start side by side and race the same way round.",
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = WHITE_AND_BLACK,
              .seats = 2,
              .counters = 15,
              .points = 24,
              .track_length = 24,
              .home_length = 6,
              .dice = 3,
              .faces = 6,
              .going_off = OFF_FROM_HOME,
              .capture = CAPTURE_SINGLE,
              .start = &OTHERS,
              .beginners_start = &BEGINNERS},
    .in_words =
        (const char *const[]){
            "Both players set out fifteen counters on points 7 to 12 and move towards point 24. Throw "
            "three dice: each carries one counter that many points. You must play a die if you can, and "
            "lose it if you cannot.",
            "Two or more of your rival's counters close a point to you. A lone one is captured by landing "
            "on it, and has to come back in on points 1 to 6 before its owner moves any other.",
            BEARING_OFF_IN_WORDS, NULL},
    .sources = (const Source *const[]){&BOOK_OF_GAMES, &DIGITAL_LUDEME_PROJECT, NULL},
};
