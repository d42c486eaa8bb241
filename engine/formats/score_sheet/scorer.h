/* Plays what a score sheet says by the rules, and keeps the events. */
#pragma once

#include "engine/commands/decide.h"
#include "engine/formats/score_sheet/score_sheet.h"
#include "engine/formats/score_sheet/turn.h"

/* Start with the first two, and an empty `latest`. */
typedef struct {
    Scorekeeper keeper;
    Archive *archive;
    Game game;
    GArray *latest;
} Scorer;

bool scorer_begin(Scorer *scorer, const Heading *heading, Seat first_seat, Fault *fault);

/* Only the last turn of a sheet may stop with dice still to play. A refusal has its line. */
bool scorer_play(Scorer *scorer, const WrittenTurn *turn, bool is_last, Fault *fault);

bool scorer_abandon(Scorer *scorer, Fault *fault);
