#include "engine/bots/easy.h"

#include <limits.h>

/* What a move earns. */
enum { FOR_GOING_OFF = 7, FOR_COVERING = 4, FOR_CAPTURING = 2 };

static int can_be_captured(const Rules *rules, int stack)
{
    if (rules->capture == CAPTURE_NONE)
        return 0;
    return rules->capture == CAPTURE_SINGLE ? stack == 1 : stack % 2;
}

/* How many fewer of the mover's points lie open to capture afterwards, from -2 to 2. */
static int points_covered(const Rules *rules, const uint8_t *own, Move move)
{
    int covered = 0;
    if (move.from != HAND)
        covered += can_be_captured(rules, own[move.from]) - can_be_captured(rules, own[move.from] - 1);
    if (move.to != off_point(rules))
        covered += can_be_captured(rules, own[move.to]) - can_be_captured(rules, own[move.to] + 1);
    return covered;
}

static int merit(const Rules *rules, const uint8_t *own, Move move)
{
    return FOR_COVERING * points_covered(rules, own, move) + FOR_CAPTURING * (move.captured.count > 0) +
           FOR_GOING_OFF * (move.to == off_point(rules));
}

/* Moves are listed from the rear, so among equals the counter furthest back heads for home. */
static Move best_move(const Rules *rules, const uint8_t *own, const MoveList *list)
{
    int best = 0, most = INT_MIN;
    for (int i = 0; i < list->count; i++) {
        int earned = merit(rules, own, list->moves[i]);
        if (earned > most) {
            most = earned;
            best = i;
        }
    }
    return list->moves[best];
}

void easy_choose(const Contest *contest, Play *out)
{
    MoveList list;
    play_begin(contest, out);
    for (play_continuations(contest, out, &list); list.count; play_continuations(contest, out, &list))
        play_extend(contest, out, best_move(&contest->rules, out->position.counters[contest->holder], &list));
}
