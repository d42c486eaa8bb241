#include "engine/game/trail.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

GArray *trail_new(void)
{
    return g_array_new(false, false, sizeof(Footstep));
}

static void push(GArray *trail, int seq, const Contest *before)
{
    /* No more than MOST_UNDOS can be taken back, so older ones are dropped, a few at a time. */
    if (trail->len == MOST_UNDOS + MOST_UNDOS / 8)
        g_array_remove_range(trail, 0, MOST_UNDOS / 8);
    g_array_append_vals(trail, &(Footstep){seq, *before}, 1);
}

void trail_follow(GArray *trail, const Game *game, const Event *event)
{
    if ((event->type == EVENT_DICE_ROLLED || event->type == EVENT_MOVED) && game_is_recorded_by_one(game)) {
        push(trail, event->seq, &game->contest);
    } else if (event->type == EVENT_TAKEN_BACK && trail->len) {
        g_array_set_size(trail, trail->len - 1);
    } else if (event->type == EVENT_SEAT_LEFT && event->left_because != LEFT_NO_COUNTERS) {
        g_array_set_size(trail, 0);
    }
}

const Footstep *trail_last(const GArray *trail)
{
    return trail->len ? &g_array_index(trail, Footstep, trail->len - 1) : NULL;
}

void trail_describe_undo(const Footstep *step, Event *out)
{
    const Position *position = &step->before.position;
    event_begin(out, EVENT_TAKEN_BACK, NONE);
    out->undone = step->seq;
    turn_of(&step->before, &out->turn);
    out->position.seats = position->seats;
    out->position.off = MAX_OFF;
    for (Seat seat = 0; seat < position->seats; seat++) {
        memcpy(out->position.counters[seat], position->counters[seat], position->off);
        out->position.counters[seat][MAX_OFF] = position->counters[seat][position->off];
    }
}
