/* Where every counter is. */
#pragma once

#include "engine/rules/ruleset.h"

#include <stddef.h>

/* All bytes and no padding, so positions can be compared with memcmp. */
typedef struct {
    uint8_t counters[MAX_SEATS][OFF + 1]; /* by seat, then HAND, point or OFF */
    uint8_t seats;
    bool opening; /* entering is the only move */
} Position;

Position position_all_in_hand(const Rules *rules);
Position position_at_start(const Rules *rules, Seat first_seat);

bool position_has_won(const Rules *rules, const Position *position, Seat seat);

/* The steps that the seat's counters have yet to make, all told. */
int position_distance_left(const Rules *rules, const Position *position, Seat seat);

/* Ends the opening, for good, if every hand is empty. */
void position_check_opening(Position *position);

/* Whether a game may start from `position`. If not, `why` completes the sentence "position ...". */
bool position_could_stand(const Rules *rules, const Position *position, char *why, size_t size);
