#include "engine/game/trail.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void push(Trail *trail, int seq, const Contest *before)
{
    if (trail->end == trail->capacity && trail->capacity < MOST_UNDOS) {
        trail->capacity = trail->capacity ? MOST_UNDOS : MOST_UNDOS / 8;
        trail->ring = allocated(reallocarray(trail->ring, (size_t)trail->capacity, sizeof *trail->ring));
    }
    trail->end %= trail->capacity;
    trail->ring[trail->end++] = (Footstep){seq, *before};
    trail->count += trail->count < trail->capacity;
}

static int last_place(const Trail *trail)
{
    return (trail->end ? trail->end : trail->capacity) - 1;
}

void trail_follow(Trail *trail, const Game *game, const Event *event)
{
    if ((event->type == EVENT_DICE_ROLLED || event->type == EVENT_MOVED) && game_is_recorded_by_one(game)) {
        push(trail, event->seq, &game->contest);
    } else if (event->type == EVENT_TAKEN_BACK && trail->count) {
        trail->end = last_place(trail);
        trail->count--;
    } else if (event->type == EVENT_SEAT_LEFT && event->left_because != LEFT_NO_COUNTERS) {
        trail->count = trail->end = 0;
    }
}

const Footstep *trail_last(const Trail *trail)
{
    return trail->count ? &trail->ring[last_place(trail)] : NULL;
}

Trail trail_copy(const Trail *trail)
{
    Trail copy = *trail;
    size_t size = (size_t)trail->capacity * sizeof *trail->ring;
    copy.ring = size ? memcpy(allocated(malloc(size)), trail->ring, size) : NULL;
    return copy;
}

void trail_free(Trail *trail)
{
    free(trail->ring);
    *trail = (Trail){0};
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
