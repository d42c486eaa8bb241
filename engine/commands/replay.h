/* Whether a recorded event is what the rules give next. Dice are taken as recorded. */
#pragma once

#include "base/fault.h"
#include "engine/game/undo_stack.h"

/* Applies `event` if the game allows it, and else says what was expected. Safe on any event read.
 * `undo_stack` goes with `game` from the first event on. */
bool replay_next(Game *game, GArray *undo_stack, const Event *event, Fault *fault);
