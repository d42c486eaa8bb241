/* Folio 89, as the manuscript has it. */
#include "engine/rulesets/common.h"

static void choose_bearing_off(Rules *rules, int choice)
{
    rules->waits_for_all = choice == 1;
}

static void choose_must_capture(Rules *rules, int choice)
{
    rules->must_capture = choice == 0;
}

static const Option BEARING_OFF = {
    .name = "bearing_off",
    .label = "Bearing off",
    .description = "Whose counters must be home before you bear off. The manuscript can be read either way.",
    .added_later = true,
    .values = {"own", "all"},
    .value_labels = {"Once your own are home", "Once everyone's are home"},
    .apply = choose_bearing_off,
};

static const Option DICE = {
    .name = "dice",
    .label = "Dice",
    .description = "How many dice are thrown. The manuscript does not say.",
    .literal = true,
    .values = {"3", "2"},
    .value_labels = {"Three", "Two"},
    .apply = choose_three_or_two_dice,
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
    .folio = "89r",
    .group = &ROUND_THE_TABLE,
    .figures = {128, 74},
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
    .options = {&BEARING_OFF, &HOUSE_COUNTERS, &DICE, &HOUSE_FACES, &MUST_CAPTURE, &OPENING_OPTION,
                &HOUSE_PLAYERS},
    .sources =
        (const Source *const[]){&BOOK_OF_GAMES, &TRANSCRIPTION, &THOMAS_GUILD, &DIGITAL_LUDEME_PROJECT, NULL},
};
