#include "engine/rules/moves.h"

#include <string.h>

/* A seat about to move. Places count along its track: 0 is the hand, 1 the first point. */
typedef struct {
    const Rules *rules;
    const Position *position;
    Seat seat;
    unsigned mobile; /* one bit for each place with a counter that is free to move */
} Mover;

static inline int point_at(const Mover *mover, int place)
{
    return place ? mover->rules->seat[mover->seat].track[place - 1] : HAND;
}

static inline Mover mover_for(const Rules *rules, const Position *position, Seat seat)
{
    const uint8_t *own = position->counters[seat], *track = rules->seat[seat].track;
    Mover mover = {rules, position, seat, own[HAND] > 0};
    bool only_enters = own[HAND] || position->opening || rules->goal == GOAL_PAIRS;
    for (int place = only_enters ? 0 : rules->track_length; place > 0; place--)
        mover.mobile = (mover.mobile | (own[track[place - 1]] > 0)) << 1;
    return mover;
}

static inline MoveVerdict judge_going_off(const Mover *mover, int place, int die)
{
    int length = mover->rules->track_length, rearmost = __builtin_ctz(mover->mobile);
    if (mover->rules->goal == GOAL_REACH_END)
        return MOVE_LEGAL;
    if (rearmost <= length - HOME_POINTS)
        return MOVE_NOT_ALL_HOME;
    return place + die == length + 1 || place == rearmost ? MOVE_LEGAL : MOVE_NOT_REARMOST;
}

static inline MoveVerdict judge_landing(const Mover *mover, Move *move)
{
    const Rules *rules = mover->rules;
    if (rules->goal == GOAL_PAIRS && mover->position->counters[mover->seat][move->to] == 2)
        return MOVE_POINT_CLOSED;
    /* Sums find the one rival without a branch, which the processor could not predict. */
    int count = 0, owner = 0;
    for (Seat rival = 0; rival < rules->seats; rival++) {
        int standing = mover->position->counters[rival][move->to] * (rival != mover->seat);
        count += standing;
        owner += rival * (standing > 0);
    }
    int captures = rules->capture == CAPTURE_SINGLE ? count == 1 : count % 2;
    int taken = rules->capture == CAPTURE_ODD_STACK ? count : 1;
    move->captured = (Capture){(uint8_t)(captures * owner), (uint8_t)(captures * taken)};
    return count > 0 && !captures ? MOVE_POINT_CLOSED : MOVE_LEGAL;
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
    int count = 0;
    for (unsigned places = mover->mobile; places && !(first_only && count); places &= places - 1)
        for (unsigned pips = shown; pips; pips &= pips - 1)
            count += judge_step(mover, __builtin_ctz(places), __builtin_ctz(pips), &out->moves[count]) ==
                     MOVE_LEGAL;
    out->count = count;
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
    int place = 0;
    while (point_at(&mover, place) != move->from)
        place++;
    if (!(mover.mobile >> place & 1))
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
