/* Carrying a contest forward in memory, with no record of it. */
#pragma once

#include "engine/rules/plays.h"

void playout_make(Contest *contest, const Play *play);

/* Passes dice on or lets them lapse, until a seat must roll or move or the game is over. Returns which. */
NextStep playout_settle(Contest *contest);
