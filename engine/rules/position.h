/* Where every counter is. */
#pragma once

#include "engine/rules/ruleset.h"

#include <stddef.h>

/* Room for the hand, every point and off, rounded up so that a row can be read eight bytes at a time. */
enum { ROW_SIZE = (MAX_OFF + 8) / 8 * 8 };

/* All bytes and no padding, so positions can be compared with memcmp. */
typedef struct {
    uint8_t counters[MAX_SEATS][ROW_SIZE]; /* by seat, then HAND, point or off */
    uint8_t seats;
    uint8_t off;  /* the number that stands for off on this board */
    bool opening; /* entering is the only move */
} Position;

Position position_all_in_hand(const Rules *rules);
Position position_at_start(const Rules *rules, Seat first_seat);

/* The steps of the seat's entry table that are free of its own counters, less the counters in its hand. */
int position_room_to_enter(const Rules *rules, const Position *position, Seat seat);

/* Whether the seat has lost by having less than no room. */
bool position_is_barata(const Rules *rules, const Position *position, Seat seat);

/* Whether the counters, as they stand, give the seat the game. */
bool position_has_won(const Rules *rules, const Position *position, Seat seat);

/* Whether all the counters that the seat still has in play are in its home. */
bool position_is_home(const Rules *rules, const Position *position, Seat seat);

/* The steps that the seat's counters have yet to make, all told. */
int position_distance_left(const Rules *rules, const Position *position, Seat seat);

/* Ends the opening, for good, if every hand is empty. */
void position_check_opening(Position *position);

typedef enum {
    FLAW_NONE,
    FLAW_SEAT_COUNT,
    FLAW_COUNTER_TOTAL,
    FLAW_COUNTERS_OFF,
    FLAW_COUNTERS_IN_HAND,
    FLAW_NO_COUNTER_LEFT,
    FLAW_PILES,
    FLAW_WON_BY_BARATA,
    FLAW_WON,
    FLAW_OFF_TRACK,
    FLAW_SHARED_POINT,
    FLAW_BEYOND_PAIR,
    FLAW_DOUBLED,
} FlawKind;

/* Why no game could start from a position. Each kind fills what applies to it. */
typedef struct {
    FlawKind kind;
    Seat seat;
    int point, counters, expected;
} Flaw;

/* The first reason why no game may start from `position`; its kind is FLAW_NONE if one may. */
Flaw position_find_flaw(const Rules *rules, const Position *position);
