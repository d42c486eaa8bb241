#include "engine/bots/easy.h"

#include <limits.h>

/* What a move earns. */
enum { FOR_GOING_OFF = 7, FOR_COVERING = 4, FOR_CAPTURING = 2, FOR_A_BARATA = 1000, FOR_ROOM_TO_ENTER = 8 };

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

/* By how many the captures that one throw could make exceed those that the seat can stand. Lone counters
 * within the entry table are not counted, since each frees a step to enter on when it is captured. */
static int barata_risk(const Rules *rules, const Position *position, Seat seat)
{
    int lone = 0;
    for (int step = rules->faces + 1; step <= rules->track_length; step++)
        lone += position->counters[seat][point_of_step(rules, seat, step)] == 1;
    int risk = (lone < rules->dice ? lone : rules->dice) - position_room_to_enter(rules, position, seat);
    return risk > 0 ? risk : 0;
}

static int barata_merit(const Contest *contest, const Play *play, Move move)
{
    Play after = *play;
    play_extend(contest, &after, move);
    if (position_has_won(&contest->rules, &after.position, contest->holder))
        return FOR_A_BARATA;
    return -FOR_ROOM_TO_ENTER * barata_risk(&contest->rules, &after.position, contest->holder);
}

static int merit(const Contest *contest, const Play *play, Move move)
{
    const Rules *rules = &contest->rules;
    return FOR_COVERING * points_covered(rules, play->position.counters[contest->holder], move) +
           FOR_CAPTURING * (move.captured.count > 0) + FOR_GOING_OFF * (move.to == off_point(rules)) +
           (rules->barata ? barata_merit(contest, play, move) : 0);
}

/* Moves are listed from the rear, so among equals the counter furthest back heads for home. */
static Move best_move(const Contest *contest, const Play *play, const MoveList *list)
{
    int best = 0, most = INT_MIN;
    for (int i = 0; i < list->count; i++) {
        int earned = merit(contest, play, list->moves[i]);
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
        play_extend(contest, out, best_move(contest, out, &list));
}
