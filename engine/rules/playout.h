/* Carrying a contest forward in memory, with no record of it. */
#pragma once

#include "engine/rules/plays.h"

/* Makes the play's moves, and puts out any seat that they leave without a counter. */
void playout_make(Contest *contest, const Play *play);

/* Takes the actions that follow by rule, until a seat must roll or move or the game is over. Returns which.
 */
NextAction playout_settle(Contest *contest);
