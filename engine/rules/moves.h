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
} MoveVerdict;

/* Lists each distinct move that `seat` may make with `dice`, by place on the track and then die. An
 * empty list means that the dice must pass on or lapse. Allocates nothing. */
void moves_list(const Rules *rules, const Position *position, Seat seat, Dice dice, MoveList *out);

/* Whether that list would hold anything; quicker than making it. */
bool moves_exist(const Rules *rules, const Position *position, Seat seat, Dice dice);

/* Judges the move with the `from` and `die` of `move`, and fills in the rest as far as it is known. */
MoveVerdict move_judge(const Rules *rules, const Position *position, Seat seat, Dice dice, Move *move);

/* Makes a legal move, and spends the first die that shows its number. */
void move_make(Position *position, Seat seat, Dice *dice, Move move);
