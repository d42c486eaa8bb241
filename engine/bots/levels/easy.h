/* The easy bot: a greedy heuristic that scores one move at a time. It compares whole plays only for a barata,
 * which it takes if it can, and risks as little as it can. */
#pragma once

#include "engine/rules/plays.h"

void easy_choose(const Contest *contest, Play *out);
