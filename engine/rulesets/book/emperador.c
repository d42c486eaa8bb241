/* Folio 75v. */
#include "engine/rulesets/common.h"

static const Start START = {{[1] = 15}};

const Ruleset EMPERADOR = {
    .id = "emperador",
    .name = "Emperador",
    .other_names = (const char *const[]){"The Emperor", NULL},
    .summary = "No pairs in the first half of your way, and too many counters captured loses at once.",
    .folio = "75v",
    .group = &EMPERORS_GAMES,
    .figures = {93, 9},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = FACING,
              USUAL_TRAITS,
              .dice = 3,
              .start = &START,
              .single_until = 12,
              .barata = true,
              .manna = true},
    .sources = MANUSCRIPT_SOURCES,
};
