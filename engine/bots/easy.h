/* The easy bot: a rule of thumb that looks at one move at a time, and never at what rivals may throw. */
#pragma once

#include "engine/rules/plays.h"

void easy_choose(const Contest *contest, Play *out);
