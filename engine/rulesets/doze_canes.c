/* The game that folio 89 cites for entering. */
#include "engine/rulesets/common.h"

const Ruleset DOZE_CANES = {
    .id = "doze-canes",
    .name = "Doze Canes",
    .other_names = (const char *const[]){"Twelve Dogs", NULL},
    .summary = "A minute of pure chance for two: be the first to make three pairs.",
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
    .in_words =
        (const char *const[]){
            "Both players hold twelve counters and share points 1 to 6. Throw two dice: each puts a "
            "counter on the point that it shows, where the counter stays.",
            "Landing on a lone rival sends it back to its owner's hand. A pair is safe, and closes its "
            "point to both players. Three pairs win.",
            NULL},
    .sources = (const Source *const[]){&BOOK_OF_GAMES, &THOMAS_GUILD, &DIGITAL_LUDEME_PROJECT, NULL},
};
