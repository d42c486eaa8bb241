/* A game's state as a few hundred bytes, the same on any machine. It only saves replaying the log, so
 * one that is damaged, or in another layout, is simply not used.
 *
 * Rulesets, options and bots are kept by name, and only the game's own seats and occupied points are
 * listed, so adding any of those leaves older snapshots good. */
#pragma once

#include "engine/game/game.h"

/* Raise this whenever snapshot.c stores something more, or in another way. */
enum { SNAPSHOT_LAYOUT = 3 };

typedef struct {
    size_t size;
    uint8_t bytes[sizeof(Game) + 1024];
} Snapshot;

void snapshot_write(const Game *game, Snapshot *out);

/* False if the bytes are damaged, in another layout, or name something that this program does not know. */
bool snapshot_read(const uint8_t *stored, size_t size, Game *game);
