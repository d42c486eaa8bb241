/* Whether a recorded event is what the rules give next. Dice are taken as they lie. */
#pragma once

#include "engine/game/fault.h"
#include "engine/game/game.h"

/* Applies `event` if the game allows it, and else says what was expected. Safe on any event read. */
bool replay_event(Game *game, const Event *event, Fault *fault);
