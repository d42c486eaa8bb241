/* Dice that anyone can recompute from the game's secret. */
#pragma once

#include "engine/game/game.h"

Digest dice_commitment(const Digest *secret);

/* The game's next throw. */
Dice dice_roll(const Game *game, const Digest *secret);

/* Adds the fixed die, if the rules have one and these are just the dice that are thrown. */
Dice dice_with_fixed(const Rules *rules, Dice thrown);

/* Throws for who begins, and returns the seat that does. */
Seat dice_throw_toss(const Game *game, const Digest *secret, Toss *out);

/* Who begins after these rounds; NONE if they are not a whole throw by the rules. */
Seat dice_toss_winner(const Rules *rules, const Toss *toss);

/* Whether these are as many dice as the rules throw, each showing one of its faces, and any fixed one last.
 */
bool dice_could_be_thrown(const Rules *rules, Dice dice);
