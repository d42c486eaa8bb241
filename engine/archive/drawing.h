/* The board in plain text. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/game/game.h"

/* Appends the board, round or rectangular, and each seat's hand and counters off. */
void drawing_write(const Game *game, Buffer *out);
