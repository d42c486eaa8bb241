/* The way back through a game in which rolls and moves can be taken back. A Game has only the present, so
 * whoever replays a log keeps one of these beside it. In any other game it stays empty. */
#pragma once

#include "engine/game/game.h"

/* A roll or a move that still stands, and how play stood just before it. */
typedef struct {
    int seq;
    Contest before;
} Footstep;

/* An array of Footstep, the latest last. */
GArray *trail_new(void);

/* Takes each event of the log in order, just before it is applied to `game`. */
void trail_follow(GArray *trail, const Game *game, const Event *event);

/* The step that would be taken back next, or null. */
const Footstep *trail_last(const GArray *trail);

/* Begins the event that takes back `step`. */
void trail_describe_undo(const Footstep *step, Event *out);
