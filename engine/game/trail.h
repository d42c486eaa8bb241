/* The way back through a game in which rolls and moves can be taken back. A Game has only the present, so
 * whoever replays a log keeps one of these beside it. In any other game it stays empty. */
#pragma once

#include "engine/game/game.h"

/* A roll or a move that still stands, and how play stood just before it. */
typedef struct {
    int seq;
    Contest before;
} Footstep;

/* Start from {0}. It is a ring of the latest MOST_UNDOS steps, since no earlier one can be reached. */
typedef struct {
    Footstep *ring;
    int capacity, end, count;
} Trail;

/* Takes each event of the log in order, just before it is applied to `game`. */
void trail_follow(Trail *trail, const Game *game, const Event *event);

/* The step that would be taken back next, or null. */
const Footstep *trail_last(const Trail *trail);

Trail trail_copy(const Trail *trail);
void trail_free(Trail *trail);

/* Begins the event that takes back `step`. */
void trail_describe_undo(const Footstep *step, Event *out);
