/* Folio 89, as re-enactors played it at Loevestein castle. */
#include "engine/rulesets/common.h"

static void choose_odd_stack(Rules *rules, int choice)
{
    rules->capture = choice == 0 ? CAPTURE_ODD_STACK : CAPTURE_UNPAIRED;
}

static const Option ODD_STACK = {
    .name = "odd_stack",
    .label = "Landing on three or five",
    .description = "How much of an odd stack is captured. Taking one lets two colours share a point.",
    .values = {"all", "one"},
    .value_labels = {"Takes the whole stack", "Takes the unpaired counter"},
    .apply = choose_odd_stack,
};

const Ruleset FOUR_SEASONS = {
    .id = "four-seasons",
    .name = "Four Seasons",
    .other_names = (const char *const[]){"Tables of the Four Seasons", NULL},
    .summary = "Four players race to the opposite season, as re-enactors play it today.",
    .folio = "89r",
    .group = &ROUND_THE_TABLE,
    .figures = {87, 79},
    .board = BOARD_ROUND,
    .version = 1,
    .rules = {.seat = SEASONS,
              .seats = 4,
              .counters = 12,
              .points = 24,
              .track_length = 12,
              .dice = 2,
              .faces = 7,
              .going_off = OFF_PAST_END,
              .ranks_by_distance = true,
              .passes_dice = true},
    .options = {&HOUSE_COUNTERS, &HOUSE_DICE, &HOUSE_FACES, &ODD_STACK, &OPENING_OPTION, &HOUSE_PLAYERS},
    .sources = (const Source *const[]){&BOOK_OF_GAMES, &THOMAS_GUILD, NULL},
};
