/* The hard bot: tries every whole play, and asks a network what each is worth. */
#pragma once

#include "engine/bots/bots.h"
#include "engine/bots/network.h"

/* bot_rank with any network, such as one in training. */
int hard_rank(const WeightRow *network, const Contest *contest, RankedPlay *out, int most);
