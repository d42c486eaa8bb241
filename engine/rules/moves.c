#include "engine/rules/moves.h"

#include <string.h>

/* A seat about to move. Places count along its track: 0 is the hand, 1 the first point. */
typedef struct {
    const Rules *rules;
    const Position *position;
    Seat seat;
    int rearmost;    /* the first place with a counter */
    int last_mobile; /* no counter beyond this place may move */
} Mover;

static inline int point_at(const Mover *mover, int place)
{
    return place ? mover->rules->seat[mover->seat].track[place - 1] : HAND;
}

static inline int own_at(const Mover *mover, int place)
{
    return mover->position->counters[mover->seat][point_at(mover, place)];
}

static inline Mover mover_for(const Rules *rules, const Position *position, Seat seat)
{
    Mover mover = {rules, position, seat};
    while (mover.rearmost <= rules->track_length && !own_at(&mover, mover.rearmost))
        mover.rearmost++;
    bool only_enters = mover.rearmost == 0 || position->opening || rules->goal == GOAL_PAIRS;
    mover.last_mobile = only_enters ? 0 : rules->track_length;
    return mover;
}

static inline MoveVerdict judge_going_off(const Mover *mover, int place, int die)
{
    int length = mover->rules->track_length;
    if (mover->rules->goal == GOAL_REACH_END)
        return MOVE_LEGAL;
    if (mover->rearmost <= length - HOME_POINTS)
        return MOVE_NOT_ALL_HOME;
    return place + die == length + 1 || place == mover->rearmost ? MOVE_LEGAL : MOVE_NOT_REARMOST;
}

static inline MoveVerdict judge_landing(const Mover *mover, Move *move)
{
    const Rules *rules = mover->rules;
    if (rules->goal == GOAL_PAIRS && mover->position->counters[mover->seat][move->to] == 2)
        return MOVE_POINT_CLOSED;
    for (Seat rival = 0; rival < rules->seats; rival++) {
        uint8_t count = mover->position->counters[rival][move->to];
        if (!count || rival == mover->seat)
            continue;
        if (rules->capture == CAPTURE_SINGLE ? count > 1 : count % 2 == 0)
            return MOVE_POINT_CLOSED;
        move->captured = (Capture){(uint8_t)rival, rules->capture == CAPTURE_UNPAIRED ? 1 : count};
    }
    return MOVE_LEGAL;
}

/* Judges where a counter that is free to move would end up. */
static inline MoveVerdict judge_step(const Mover *mover, int place, int die, Move *move)
{
    *move = (Move){.from = (uint8_t)point_at(mover, place), .die = (uint8_t)die, .to = OFF};
    if (place + die > mover->rules->track_length)
        return judge_going_off(mover, place, die);
    move->to = (uint8_t)point_at(mover, place + die);
    return judge_landing(mover, move);
}

/* One bit for each number shown, so that equal dice give one move. */
static inline unsigned distinct_pips(Dice dice)
{
    unsigned shown = 0;
    for (int i = 0; i < dice.count; i++)
        shown |= 1U << dice.pips[i];
    return shown;
}

static inline void list_steps(const Mover *mover, Dice dice, bool first_only, MoveList *out)
{
    unsigned shown = distinct_pips(dice);
    out->count = 0;
    for (int place = mover->rearmost; place <= mover->last_mobile; place++) {
        if (!own_at(mover, place))
            continue;
        for (unsigned left = shown; left; left &= left - 1)
            out->count +=
                judge_step(mover, place, __builtin_ctz(left), &out->moves[out->count]) == MOVE_LEGAL;
        if (first_only && out->count)
            return;
    }
}

static void keep_captures_if_any(MoveList *list)
{
    int captures = 0;
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].captured.count)
            list->moves[captures++] = list->moves[i];
    if (captures)
        list->count = captures;
}

void moves_list(const Rules *rules, const Position *position, Seat seat, Dice dice, MoveList *out)
{
    Mover mover = mover_for(rules, position, seat);
    list_steps(&mover, dice, false, out);
    /* Folio 89: a roll that can take an unguarded counter must take it. */
    if (rules->must_capture)
        keep_captures_if_any(out);
}

bool moves_exist(const Rules *rules, const Position *position, Seat seat, Dice dice)
{
    Mover mover = mover_for(rules, position, seat);
    MoveList list;
    list_steps(&mover, dice, true, &list);
    return list.count > 0;
}

MoveVerdict move_judge(const Rules *rules, const Position *position, Seat seat, Dice dice, Move *move)
{
    if (!memchr(dice.pips, move->die, dice.count))
        return MOVE_NO_SUCH_DIE;
    if (move->from > OFF || !position->counters[seat][move->from])
        return MOVE_NO_COUNTER;
    if (move->from == OFF || (move->from != HAND && rules->goal == GOAL_PAIRS))
        return MOVE_CANNOT_MOVE;
    Mover mover = mover_for(rules, position, seat);
    int place = mover.rearmost;
    while (point_at(&mover, place) != move->from)
        place++;
    if (place > mover.last_mobile)
        return position->opening ? MOVE_OPENING : MOVE_MUST_ENTER;
    MoveVerdict verdict = judge_step(&mover, place, move->die, move);
    if (verdict != MOVE_LEGAL || !rules->must_capture || move->captured.count)
        return verdict;
    MoveList legal;
    moves_list(rules, position, seat, dice, &legal);
    return legal.count && legal.moves[0].captured.count ? MOVE_MUST_CAPTURE : MOVE_LEGAL;
}

static void spend(Dice *dice, int die)
{
    Dice left = {0};
    for (int i = 0; i < dice->count; i++) {
        if (dice->pips[i] == die)
            die = NONE;
        else
            left.pips[left.count++] = dice->pips[i];
    }
    *dice = left;
}

void move_make(Position *position, Seat seat, Dice *dice, Move move)
{
    position->counters[seat][move.from]--;
    position->counters[seat][move.to]++;
    position->counters[move.captured.seat][move.to] -= move.captured.count;
    position->counters[move.captured.seat][HAND] += move.captured.count;
    if (position->opening)
        position_check_opening(position);
    spend(dice, move.die);
}
