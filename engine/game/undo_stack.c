#include "engine/game/undo_stack.h"

#include <string.h>

GArray *undo_stack_new(void)
{
    return g_array_new(false, false, sizeof(UndoEntry));
}

static void push(GArray *undo_stack, int seq, const Contest *before)
{
    /* No more than MAX_UNDOS can be taken back, so older ones are dropped, a few at a time. */
    if (undo_stack->len == MAX_UNDOS + MAX_UNDOS / 8)
        g_array_remove_range(undo_stack, 0, MAX_UNDOS / 8);
    g_array_append_vals(undo_stack, &(UndoEntry){seq, *before}, 1);
}

void undo_stack_follow(GArray *undo_stack, const Game *game, const Event *event)
{
    if ((event->type == EVENT_DICE_ROLLED || event->type == EVENT_MOVED) && game_has_single_recorder(game)) {
        push(undo_stack, event->seq, &game->contest);
    } else if (event->type == EVENT_TAKEN_BACK && undo_stack->len) {
        g_array_set_size(undo_stack, undo_stack->len - 1);
    } else if (event->type == EVENT_SEAT_LEFT && event->left_because != LEFT_NO_COUNTERS) {
        g_array_set_size(undo_stack, 0);
    }
}

const UndoEntry *undo_stack_last(const GArray *undo_stack)
{
    return undo_stack->len ? &g_array_index(undo_stack, UndoEntry, undo_stack->len - 1) : NULL;
}

void undo_stack_describe_undo(const UndoEntry *entry, Event *out)
{
    const Position *position = &entry->before.position;
    event_begin(out, EVENT_TAKEN_BACK, NONE);
    out->undone = entry->seq;
    turn_of(&entry->before, &out->turn);
    out->position.seats = position->seats;
    out->position.off = MAX_OFF;
    for (Seat seat = 0; seat < position->seats; seat++) {
        memcpy(out->position.counters[seat], position->counters[seat], position->off);
        out->position.counters[seat][MAX_OFF] = position->counters[seat][position->off];
    }
}
