/* The rolls and moves that can be taken back. A Game has only the present state, so whoever replays a log
 * keeps this stack beside it. It stays empty in a game that allows no undo. */
#pragma once

#include "engine/game/game.h"

/* A roll or a move that still stands, and how play stood just before it. */
typedef struct {
    int seq;
    Contest before;
} UndoEntry;

/* An array of UndoEntry, the latest last. */
GArray *undo_stack_new(void);

/* Takes each event of the log in order, just before it is applied to `game`. */
void undo_stack_follow(GArray *undo_stack, const Game *game, const Event *event);

/* The entry that would be taken back next, or null. */
const UndoEntry *undo_stack_last(const GArray *undo_stack);

/* Begins the event that takes back `entry`. */
void undo_stack_describe_undo(const UndoEntry *entry, Event *out);
