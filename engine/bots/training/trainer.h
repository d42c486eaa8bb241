/* Teaches a network by self-play, with TD(lambda). The weights depend only on the variant, the network's
 * size, the number of games and the seed. */
#pragma once

#include "engine/bots/network/network.h"

typedef struct Trainer Trainer;

/* It learns most of `variant`, and something of every other with as many seats. `units` is a multiple of
 * BLOCK_UNITS. Learning slows as it nears the end, so it must know how many `games` there will be. */
Trainer *trainer_new(const Variant *variant, int units, int64_t games, uint64_t seed);
void trainer_free(Trainer *trainer);

/* Plays one game and learns from it. */
void trainer_play(Trainer *trainer);

/* The network so far, which belongs to the trainer. */
const Network *trainer_network(const Trainer *trainer);
