/* Folio 73v. Folio 89 cites it for how counters enter. */
#include "engine/rulesets/common.h"

const Ruleset DOZE_CANES = {
    .id = "doze-canes",
    .name = "Doze Canes",
    .other_names = (const char *const[]){"Twelve Dogs", NULL},
    .summary = "A minute of pure chance for two: be the first to make three pairs.",
    .folio = "73v",
    .group = &PURE_CHANCE,
    .figures = {12, 100},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = WHITE_AND_BLACK,
              .seats = 2,
              .counters = 12,
              .points = 24,
              .track_length = 6,
              .dice = 2,
              .faces = 6,
              .travel = TRAVEL_NONE,
              .going_off = OFF_NEVER,
              .stack_limit = 2,
              .pairs_to_win = 3,
              .capture = CAPTURE_SINGLE},
    .sources =
        (const Source *const[]){&BOOK_OF_GAMES, &TRANSCRIPTION, &THOMAS_GUILD, &DIGITAL_LUDEME_PROJECT, NULL},
};
