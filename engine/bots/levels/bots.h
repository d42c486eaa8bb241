/* Bots see a contest, which holds the position and the dice and never the secret. */
#pragma once

#include "engine/bots/search/search.h"

/* From the weakest. Only their names are ever stored. */
typedef enum { BOT_RANDOM, BOT_EASY, BOT_MEDIUM, BOT_HARD, BOT_EXPERT } BotLevel;

/* By level; ends with null. Whatever names the levels takes them from here. */
extern const char *const BOT_NAMES[];

/* Chooses a whole play for the holder, who must have a move. Only the random bot draws on `random`,
 * the state of a generator that any seed may start. Safe on any thread. */
void bot_choose(BotLevel level, const Contest *contest, uint64_t *random, Play *out);

/* Whether the level's choices take milliseconds rather than microseconds. */
static inline bool bot_is_slow(int level)
{
    return level == BOT_EXPERT;
}

/* Whether weights that fit the ruleset are built in. Without them the levels above easy play as easy, and a
 * ranking holds only easy's play, with equal chances for all. */
bool bots_have_weights(const Ruleset *ruleset);

/* Fills `out` with the holder's best plays as the expert sees them, best first, and returns how many. */
int bot_rank(const Contest *contest, RankedPlay out[MAX_RANKED]);
