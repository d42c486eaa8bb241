/* The board in plain text. */
#pragma once

#include "base/text.h"
#include "engine/game/game.h"

/* Appends the board, of whatever shape, and each seat's hand and counters off. */
void drawing_write(const Game *game, GString *out);
