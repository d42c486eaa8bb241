/* A game's state as a few hundred bytes, the same on any machine. It only saves replaying the log, so
 * one that is damaged, or from another version, is simply not used. */
#pragma once

#include "engine/game/game.h"

typedef struct {
    size_t size;
    uint8_t bytes[sizeof(Game) + 256];
} Snapshot;

void snapshot_write(const Game *game, Snapshot *out);
bool snapshot_read(const uint8_t *stored, size_t size, Game *game);
