/* Folio 76r. */
#include "engine/rulesets/common.h"

/* The two tables in which Emperador starts. */
static const SeatTraits HALVES[] = {
    {"White", "white", {FIRST_TABLE, FOURTH_TABLE}},
    {"Black", "black", {FOURTH_TABLE_BACKWARDS, FIRST_TABLE_BACKWARDS}},
};

static const Start START = {{[1] = 15}};

static void choose_dice(Rules *rules, int choice)
{
    rules->dice = choice == 0 ? 2 : 3;
}

static const Option DICE = {
    .name = "dice",
    .label = "Dice",
    .description = "How many dice are thrown. The book allows both.",
    .literal = true,
    .values = {"2", "3"},
    .value_labels = {"Two", "Three"},
    .apply = choose_dice,
};

const Ruleset MEDIO_EMPERADOR = {
    .id = "medio-emperador",
    .name = "Medio Emperador",
    .other_names = (const char *const[]){"Half Emperor", NULL},
    .summary = "Emperador on half the board: a close fight that can lock solid and be drawn.",
    .folio = "76r",
    .group = &EMPERORS_GAMES,
    .figures = {73, 56},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = HALVES,
              .seats = 2,
              .counters = 15,
              .points = 24,
              .track_length = 12,
              .home_length = 6,
              .faces = 6,
              .going_off = OFF_FROM_HOME,
              .capture = CAPTURE_SINGLE,
              .start = &START,
              .single_until = 6,
              .manna = true},
    .options = {&DICE},
    .sources = MANUSCRIPT_SOURCES,
};
