/* A move is judged in two stages. First comes what one counter may do with one die: whether it is free to
 * move, and whether it may land or go off. Then come the duties that depend on what else the seat could
 * do: to capture, and to make the greatest play. */
#include "engine/rules/moves.h"

#include <string.h>

/* Small numbers, such as steps or pips, as one bit each. */
typedef uint64_t Set;

static inline int lowest(Set set)
{
    return __builtin_ctzll(set);
}

static inline Set without_lowest(Set set)
{
    return set & (set - 1);
}

/* A seat about to move. */
typedef struct {
    const Rules *rules;
    const Position *position;
    Seat seat;
    const uint8_t *own, *track;
    Set free_steps; /* where it has a counter that is free to move */
} Mover;

static inline bool only_ever_enters(const Rules *rules)
{
    return rules->travel == TRAVEL_NONE && rules->going_off == OFF_NEVER;
}

/* The hand comes before any other counter, and during the opening nothing else moves. */
static inline bool may_only_enter(const Rules *rules, const Position *position, Seat seat)
{
    return position->counters[seat][HAND] || position->opening || only_ever_enters(rules);
}

static inline Mover mover_for(const Rules *rules, const Position *position, Seat seat)
{
    const uint8_t *own = position->counters[seat], *track = rules->seat[seat].track;
    Set steps = own[HAND] > 0;
    for (int step = may_only_enter(rules, position, seat) ? 0 : rules->track_length; step > 0; step--)
        steps = (steps | (own[track[step - 1]] > 0)) << 1;
    return (Mover){rules, position, seat, own, track, steps};
}

static inline int rearmost_step(const Mover *mover)
{
    return lowest(mover->free_steps);
}

static inline bool is_all_home(const Mover *mover)
{
    return rearmost_step(mover) > mover->rules->track_length - mover->rules->home_length;
}

static bool is_every_seat_home(const Mover *mover)
{
    for (Seat seat = 0; seat < mover->rules->seats; seat++)
        if (!position_is_home(mover->rules, mover->position, seat))
            return false;
    return true;
}

/* From home, an exact die bears off any counter, and a larger one only the rearmost. */
static inline MoveVerdict judge_going_off(const Mover *mover, int step, int die)
{
    const Rules *rules = mover->rules;
    if (rules->going_off == OFF_PAST_END)
        return MOVE_LEGAL;
    if (!is_all_home(mover) || (rules->waits_for_all && !is_every_seat_home(mover)))
        return MOVE_NOT_ALL_HOME;
    bool exact = step + die == rules->track_length + 1;
    return exact || step == rearmost_step(mover) ? MOVE_LEGAL : MOVE_NOT_REARMOST;
}

/* The one rival that stands on a point, and how many it has there; all zero for none. */
static inline Capture rival_on(const Mover *mover, int point)
{
    /* Sums find it without a branch, which the processor could not predict. */
    int count = 0, owner = 0;
    for (Seat rival = 0; rival < mover->rules->seats; rival++) {
        int standing = mover->position->counters[rival][point] * (rival != mover->seat);
        count += standing;
        owner += rival * (standing > 0);
    }
    return (Capture){(uint8_t)owner, (uint8_t)count};
}

/* How many counters of a rival's stack are captured by landing on it. */
static inline int counters_taken(const Rules *rules, int stack)
{
    if (rules->capture == CAPTURE_SINGLE)
        return stack == 1;
    if (rules->capture == CAPTURE_ODD_STACK)
        return stack % 2 * stack;
    return rules->capture == CAPTURE_UNPAIRED ? stack % 2 : 0;
}

static inline bool is_full(const Mover *mover, int point)
{
    return mover->rules->stack_limit && mover->own[point] >= mover->rules->stack_limit;
}

/* Folios 76r and 79v: no doubling before the middle of the track. */
static inline bool would_double_too_soon(const Mover *mover, int step, int point)
{
    return step <= mover->rules->single_until && mover->own[point];
}

static inline MoveVerdict judge_landing(const Mover *mover, int step, Move *move)
{
    move->to = mover->track[step - 1];
    if (is_full(mover, move->to))
        return MOVE_POINT_CLOSED;
    if (would_double_too_soon(mover, step, move->to))
        return MOVE_NO_DOUBLING;
    Capture rival = rival_on(mover, move->to);
    int taken = counters_taken(mover->rules, rival.count);
    move->captured = (Capture){(uint8_t)(rival.seat * (taken > 0)), (uint8_t)taken};
    return ((rival.count > 0) & !taken) ? MOVE_POINT_CLOSED : MOVE_LEGAL;
}

/* Judges what `die` would do with a counter on `step` that is free to move. */
static inline MoveVerdict judge_counter(const Mover *mover, int step, int die, Move *move)
{
    const Rules *rules = mover->rules;
    *move =
        (Move){.from = step ? mover->track[step - 1] : HAND, .die = (uint8_t)die, .to = mover->position->off};
    /* Folio 74r: a counter that cannot travel goes off by its own number, and by no other. */
    if (rules->going_off == OFF_BY_NUMBER && step != HAND)
        return die == step ? MOVE_LEGAL : MOVE_CANNOT_MOVE;
    int reached = step + die;
    if (reached > rules->track_length) {
        if (rules->travel != TRAVEL_ROUND)
            return judge_going_off(mover, step, die);
        reached -= rules->track_length;
    }
    return judge_landing(mover, reached, move);
}

/* Equal dice give one move. */
static inline Set distinct_pips(Dice dice)
{
    Set shown = 0;
    for (int i = 0; i < dice.count; i++)
        shown |= (Set)1 << dice.pips[i];
    return shown;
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

__attribute__((flatten)) void moves_list_singly(const Rules *rules, const Position *position, Seat seat,
                                                Dice dice, MoveList *out)
{
    Mover mover = mover_for(rules, position, seat);
    Set shown = distinct_pips(dice);
    int count = 0;
    for (Set steps = mover.free_steps; steps; steps = without_lowest(steps))
        for (Set pips = shown; pips; pips = without_lowest(pips))
            count += judge_counter(&mover, lowest(steps), lowest(pips), &out->moves[count]) == MOVE_LEGAL;
    out->count = count;
    /* Folio 89: a roll that can take an unguarded counter must take it. */
    if (rules->must_capture)
        keep_captures_if_any(out);
}

/* A duty only chooses among moves, so it never leaves a seat without one. */
__attribute__((flatten)) bool moves_exist(const Rules *rules, const Position *position, Seat seat, Dice dice)
{
    Mover mover = mover_for(rules, position, seat);
    Set shown = distinct_pips(dice);
    Move move;
    for (Set steps = mover.free_steps; steps; steps = without_lowest(steps))
        for (Set pips = shown; pips; pips = without_lowest(pips))
            if (judge_counter(&mover, lowest(steps), lowest(pips), &move) == MOVE_LEGAL)
                return true;
    return false;
}

static int max_pips(const Rules *rules, Position *trial, Seat seat, Dice dice);

/* The most pips that a play spends if it begins with `move`. Leaves `trial` as it found it. */
static int max_pips_from(const Rules *rules, Position *trial, Seat seat, Dice dice, Move move)
{
    if (dice.count == 1)
        return move.die;
    bool opening = trial->opening;
    Dice left = dice;
    move_make(rules, trial, seat, &left, move);
    int pips = move_has_won(rules, trial, seat, move) ? dice_total(dice)
                                                      : move.die + max_pips(rules, trial, seat, left);
    move_shift(rules, trial, seat, move, -1);
    trial->opening = opening;
    return pips;
}

static int max_pips(const Rules *rules, Position *trial, Seat seat, Dice dice)
{
    MoveList list;
    moves_list_singly(rules, trial, seat, dice, &list);
    int best = 0;
    for (int i = 0; i < list.count && best < dice_total(dice); i++) {
        int pips = max_pips_from(rules, trial, seat, dice, list.moves[i]);
        best = MAX(pips, best);
    }
    return best;
}

int moves_max_pips(const Rules *rules, const Position *position, Seat seat, Dice dice)
{
    Position trial = *position;
    return max_pips(rules, &trial, seat, dice);
}

/* Folio 79r: a seat that cannot make its whole throw makes the greatest that it can. */
static void keep_greatest_plays(const Rules *rules, const Position *position, Seat seat, Dice dice,
                                MoveList *list)
{
    Position trial = *position;
    int best = 0, kept = 0;
    for (int i = 0; i < list->count; i++) {
        int pips = max_pips_from(rules, &trial, seat, dice, list->moves[i]);
        if (pips > best) {
            best = pips;
            kept = 0;
        }
        if (pips == best)
            list->moves[kept++] = list->moves[i];
    }
    list->count = kept;
}

void moves_list(const Rules *rules, const Position *position, Seat seat, Dice dice, MoveList *out)
{
    moves_list_singly(rules, position, seat, dice, out);
    if (rules->greatest_play)
        keep_greatest_plays(rules, position, seat, dice, out);
}

static bool is_listed(const MoveList *list, const Move *move)
{
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].from == move->from && list->moves[i].die == move->die)
            return true;
    return false;
}

/* Judges a move that its counter could make, against the others that the seat has. */
static MoveVerdict judge_duties(const Mover *mover, Dice dice, const Move *move)
{
    MoveList list;
    moves_list_singly(mover->rules, mover->position, mover->seat, dice, &list);
    if (!is_listed(&list, move))
        return MOVE_MUST_CAPTURE;
    if (mover->rules->greatest_play)
        keep_greatest_plays(mover->rules, mover->position, mover->seat, dice, &list);
    return is_listed(&list, move) ? MOVE_LEGAL : MOVE_MUST_PLAY_MORE;
}

MoveVerdict move_judge(const Rules *rules, const Position *position, Seat seat, Dice dice, Move *move)
{
    if (!memchr(dice.pips, move->die, dice.count))
        return MOVE_NO_SUCH_DIE;
    if (move->from > position->off || !position->counters[seat][move->from])
        return MOVE_NO_COUNTER;
    if (move->from == position->off || (move->from != HAND && only_ever_enters(rules)))
        return MOVE_CANNOT_MOVE;
    if (move->from != HAND && may_only_enter(rules, position, seat))
        return position->opening ? MOVE_OPENING : MOVE_MUST_ENTER;
    Mover mover = mover_for(rules, position, seat);
    MoveVerdict verdict = judge_counter(&mover, step_of_point(rules, seat, move->from), move->die, move);
    return verdict == MOVE_LEGAL ? judge_duties(&mover, dice, move) : verdict;
}
