/* The events of a log that still stand: all but what was taken back, and the taken_back events themselves.
 * Applied in order with game_apply, they give the game as if no mistake had been made. */
#pragma once

#include "engine/game/event.h"

/* Takes each event of the log in order, and keeps the seqs that stand in an array of int. */
void mainline_add(GArray *seqs, const Event *event);
