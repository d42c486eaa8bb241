/* Bots see a contest, which holds the position and the dice and never the secret. */
#pragma once

#include "engine/search/glance.h"

typedef enum { BOT_RANDOM, BOT_EASY, BOT_HARD } BotLevel;

/* By level; ends with null. Whatever names the levels takes them from here. */
extern const char *const BOT_NAMES[];

/* Chooses a whole play for the holder, who must have a move. Only the random bot draws on `random`,
 * the state of a generator that any seed may start. Safe on any thread. */
void bot_choose(BotLevel level, const Contest *contest, uint64_t *random, Play *out);

/* Whether weights that fit the ruleset are built in. Without them the levels above easy play as easy, and a
 * ranking holds only easy's play, with an equal share for its chance. */
bool bots_have_weights(const Ruleset *ruleset);

/* Fills `out` with the holder's best plays as the hard bot sees them, best first, and returns how
 * many: at most `most`. */
int bot_rank(const Contest *contest, RankedPlay *out, int most);
