/* The medium bot makes a person's mistakes. It starts from the easy bot's play, and only sometimes notices a
 * better one: the more is at stake, the more often. */
#pragma once

#include "engine/bots/search/evaluation.h"

void medium_choose(Evaluator *evaluator, const Contest *contest, Play *out);
