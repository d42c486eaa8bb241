/* Folio 79v. */
#include "engine/rulesets/common.h"

static const SeatTraits OPPOSITE_CORNERS[] = {
    {"White", "white", {FIRST_TABLE, SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
    {"Black", "black", {THIRD_TABLE, FOURTH_TABLE, FIRST_TABLE, SECOND_TABLE}},
};

static const Start START = {{[1] = 15}};

const Ruleset REENCONTRAT = {
    .id = "reencontrat",
    .name = "Reencontrat",
    .other_names = (const char *const[]){"The Encounter", NULL},
    .summary = "Emperador from opposite corners: both go the same way round, each into the other's back.",
    .folio = "79v",
    .group = &EMPERORS_GAMES,
    .figures = {92, 8},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = OPPOSITE_CORNERS,
              USUAL_TRAITS,
              .dice = 3,
              .start = &START,
              .single_until = 12,
              .barata = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
