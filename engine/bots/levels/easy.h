/* The easy bot: a rule of thumb that looks at one move at a time, and never at what rivals may throw. Only
 * for a barata does it think again: it takes one if it can, and leaves as little opening for one as it can.
 */
#pragma once

#include "engine/rules/plays.h"

void easy_choose(const Contest *contest, Play *out);
