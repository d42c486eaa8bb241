/* The medium bot makes a person's mistakes. It reaches for the play that the easy bot's rule of thumb
 * suggests, and only sometimes notices a better one: the more is at stake, the more often. */
#pragma once

#include "engine/bots/search/glance.h"

void medium_choose(Judge *judge, const Contest *contest, Play *out);
