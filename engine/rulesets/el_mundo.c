/* Folio 89, as the manuscript has it. */
#include "engine/rulesets/common.h"

static void choose_dice(Rules *rules, int choice)
{
    rules->dice = choice == 0 ? 3 : 2;
}

static void choose_must_capture(Rules *rules, int choice)
{
    rules->must_capture = choice == 0;
}

static const Option DICE = {
    .name = "dice",
    .label = "Dice",
    .description = "How many dice are thrown. The manuscript does not say.",
    .literal = true,
    .values = {"3", "2"},
    .value_labels = {"Three", "Two"},
    .apply = choose_dice,
};

static const Option MUST_CAPTURE = {
    .name = "must_capture",
    .label = "Capturing",
    .description = "Whether a die that can capture has to. The manuscript says that it does.",
    .literal = true,
    .values = {"true", "false"},
    .value_labels = {"Compulsory", "Optional"},
    .apply = choose_must_capture,
};

const Ruleset EL_MUNDO = {
    .id = "el-mundo",
    .name = "El Mundo",
    .other_names = (const char *const[]){"The World", NULL},
    .summary = "The manuscript's own Four Seasons: a long fight in which captures are compulsory.",
    .board = BOARD_ROUND,
    .version = 1,
    .rules = {.seat = SEASONS,
              .seats = 4,
              .counters = 12,
              .points = 24,
              .track_length = 18,
              .home_length = 6,
              .faces = 7,
              .going_off = OFF_FROM_HOME,
              .capture = CAPTURE_SINGLE,
              .passes_dice = true},
    .options = {&DICE, &MUST_CAPTURE, &OPENING_OPTION},
    .in_words =
        (const char *const[]){
            "You are a season with twelve counters, and throw three seven-sided dice. Your way leads "
            "through three seasons and ends in the one opposite your own.",
            SEASONS_OPENING_IN_WORDS,
            "Two or more of a rival's counters close a point to you. A lone one is captured by landing on "
            "it, and goes back to its owner's hand. If a die can capture, you have to capture.",
            PASSING_IN_WORDS, BEARING_OFF_IN_WORDS, NULL},
    .sources = (const Source *const[]){&BOOK_OF_GAMES, &THOMAS_GUILD, &DIGITAL_LUDEME_PROJECT, NULL},
};
