/* The events of a log that still stand: all but what was taken back, and the taken_back events themselves.
 * Applied in order with game_apply, they give the game as if no mistake had been made. */
#pragma once

#include "engine/game/event.h"

/* Start from {0}. */
typedef struct {
    int *seqs; /* rising */
    int count, capacity;
} Mainline;

/* Takes each event of the log in order. The whole log costs linear time. */
void mainline_add(Mainline *line, const Event *event);
void mainline_free(Mainline *line);
