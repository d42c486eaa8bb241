/* The one move generator. A move spends one die on one counter. */
#pragma once

#include "engine/rules/position.h"

/* Unplayed dice in the order thrown. Unused places are zero. */
typedef struct {
    uint8_t count;
    uint8_t pips[MAX_DICE];
} Dice;

/* At most one rival stands on any point of a seat's track. All zero if nothing is captured. */
typedef struct {
    uint8_t seat, count;
} Capture;

typedef struct {
    uint8_t from, die, to;
    Capture captured;
} Move;

typedef struct {
    int count;
    Move moves[MAX_COUNTERS * MAX_DICE];
} MoveList;

typedef enum {
    MOVE_LEGAL,
    MOVE_NO_SUCH_DIE,
    MOVE_NO_COUNTER,
    MOVE_MUST_ENTER,
    MOVE_OPENING,
    MOVE_POINT_CLOSED,
    MOVE_MUST_CAPTURE,
    MOVE_NOT_ALL_HOME,
    MOVE_NOT_REARMOST,
    MOVE_CANNOT_MOVE,
    MOVE_TURN_OVER,
    MOVE_NO_DOUBLING,
    MOVE_MUST_PLAY_MORE,
} MoveVerdict;

/* Lists each distinct move that `seat` may make with `dice`, by step and then die. An
 * empty list means that the dice must pass on or lapse. Allocates nothing. */
void moves_list(const Rules *rules, const Position *position, Seat seat, Dice dice, MoveList *out);

/* Whether that list would hold anything; quicker than making it. */
bool moves_exist(const Rules *rules, const Position *position, Seat seat, Dice dice);

/* Judges the move with the `from` and `die` of `move`, and fills in the rest as far as it is known. */
MoveVerdict move_judge(const Rules *rules, const Position *position, Seat seat, Dice dice, Move *move);

/* The same list before the duty to make the greatest play, for a search that sees whole plays anyway. */
void moves_list_singly(const Rules *rules, const Position *position, Seat seat, Dice dice, MoveList *out);

/* The most pips that any play of the dice spends. A play that wins counts as spending them all. */
int moves_max_pips(const Rules *rules, const Position *position, Seat seat, Dice dice);

static inline int dice_total(Dice dice)
{
    return dice.pips[0] + dice.pips[1] + dice.pips[2];
}

/* The dice that are left when the first that shows `die` is spent. One must show it. */
static inline Dice dice_without(Dice dice, int die)
{
    bool first = dice.pips[0] == die, third = !first && dice.pips[1] != die;
    return (Dice){(uint8_t)(dice.count - 1), {dice.pips[first], dice.pips[2 - third]}};
}

/* Shifts the counters of a move: with `sign` 1 to make it, and -1 to take it back. Searches do both
 * millions of times, which is why this is inline. */
static inline void move_shift(const Rules *rules, Position *position, Seat seat, Move move, int sign)
{
    uint8_t *own = position->counters[seat], *rival = position->counters[move.captured.seat];
    own[move.from] = (uint8_t)(own[move.from] - sign);
    own[move.to] = (uint8_t)(own[move.to] + sign);
    if (!move.captured.count)
        return;
    int captured_to = rules->captures_for_good ? position->off : HAND;
    rival[move.to] = (uint8_t)(rival[move.to] - sign * move.captured.count);
    rival[captured_to] = (uint8_t)(rival[captured_to] + sign * move.captured.count);
}

/* Makes a legal move, and spends its die. */
static inline void move_make(const Rules *rules, Position *position, Seat seat, Dice *dice, Move move)
{
    move_shift(rules, position, seat, move, 1);
    if (position->opening)
        position_check_opening(position);
    *dice = dice_without(*dice, move.die);
}

/* Whether the move that led to `position` won the game. Most kinds of move cannot. */
static inline bool move_has_won(const Rules *rules, const Position *position, Seat seat, Move move)
{
    bool could = move.to == position->off || rules->pairs_to_win ||
                 ((rules->barata || rules->captures_for_good) && move.captured.count);
    return could && position_has_won(rules, position, seat);
}
