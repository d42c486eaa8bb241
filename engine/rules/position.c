#include "engine/rules/position.h"

Position position_all_in_hand(const Rules *rules)
{
    Position position = {.seats = (uint8_t)rules->seats, .off = (uint8_t)off_point(rules)};
    for (Seat seat = 0; seat < rules->seats; seat++)
        position.counters[seat][HAND] = (uint8_t)rules->counters;
    return position;
}

Position position_at_start(const Rules *rules, Seat first_seat)
{
    Position position = position_all_in_hand(rules);
    position.opening = rules->has_opening;
    for (Seat seat = 0; rules->start && seat < rules->seats; seat++) {
        const Start *start =
            seat == first_seat && rules->beginners_start ? rules->beginners_start : rules->start;
        for (int step = 1; step <= rules->track_length; step++) {
            position.counters[seat][point_of_step(rules, seat, step)] = start->on_step[step];
            position.counters[seat][HAND] -= start->on_step[step];
        }
    }
    return position;
}

static int on_step(const Rules *rules, const Position *position, Seat seat, int step)
{
    return position->counters[seat][point_of_step(rules, seat, step)];
}

/* How many of the steps from 1 to `last` hold exactly `count` of the seat's counters. */
static int steps_holding(const Rules *rules, const Position *position, Seat seat, int last, int count)
{
    int steps = 0;
    for (int step = 1; step <= last; step++)
        steps += on_step(rules, position, seat, step) == count;
    return steps;
}

/* Folios 72v and 85r. Points that the rival closes count as free, since they can open again. */
int position_room_to_enter(const Rules *rules, const Position *position, Seat seat)
{
    return steps_holding(rules, position, seat, rules->faces, 0) - position->counters[seat][HAND];
}

bool position_is_barata(const Rules *rules, const Position *position, Seat seat)
{
    return rules->barata && position_room_to_enter(rules, position, seat) < 0;
}

static bool is_alone_on_the_board(const Rules *rules, const Position *position, Seat seat)
{
    for (Seat rival = 0; rival < rules->seats; rival++)
        for (int point = 1; rival != seat && point <= rules->points; point++)
            if (position->counters[rival][point])
                return false;
    return true;
}

bool position_has_won(const Rules *rules, const Position *position, Seat seat)
{
    if (rules->pairs_to_win)
        return steps_holding(rules, position, seat, rules->track_length, 2) >= rules->pairs_to_win;
    if (rules->captures_for_good)
        return is_alone_on_the_board(rules, position, seat);
    return position->counters[seat][position->off] == rules->counters ||
           position_is_barata(rules, position, seat_after(rules, seat));
}

bool position_is_home(const Rules *rules, const Position *position, Seat seat)
{
    for (int step = 0; step <= rules->track_length - rules->home_length; step++)
        if (on_step(rules, position, seat, step))
            return false;
    return true;
}

int position_distance_left(const Rules *rules, const Position *position, Seat seat)
{
    int distance = 0;
    for (int step = 0; step <= rules->track_length; step++)
        distance += on_step(rules, position, seat, step) * (rules->track_length + 1 - step);
    return distance;
}

void position_check_opening(Position *position)
{
    bool in_hand = false;
    for (Seat seat = 0; position->opening && seat < position->seats; seat++)
        in_hand |= position->counters[seat][HAND] > 0;
    position->opening = in_hand;
}

/* Two colours come to share a point when one lands on an odd stack of the other and takes only its
 * unpaired counter. The even stack that remains closes the point, so before the newcomer can land again
 * its owner must make it odd by moving one away. Each counter of the smaller stack has therefore cost the
 * larger two, and they must all have come from one seat's supply. */
static bool could_share(const Rules *rules, int one, int other)
{
    int smaller = MIN(one, other), larger = MAX(one, other);
    return rules->capture == CAPTURE_UNPAIRED && 2 * smaller + larger <= rules->counters;
}

static Flaw point_flaw(const Rules *rules, const Position *position, int point)
{
    int standing = 0;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        int count = position->counters[seat][point];
        if (!count)
            continue;
        int step = step_of_point(rules, seat, point);
        if (step == NONE)
            return (Flaw){FLAW_OFF_TRACK, seat, point};
        if (standing && !could_share(rules, standing, count))
            return (Flaw){FLAW_SHARED_POINT, seat, point};
        if (rules->stack_limit && count > rules->stack_limit)
            return (Flaw){FLAW_BEYOND_PAIR, seat, point, count};
        if (count > 1 && step > 1 && step <= rules->single_until) /* step 1 has the starting pile */
            return (Flaw){FLAW_DOUBLED, seat, point, count};
        standing = count;
    }
    return (Flaw){FLAW_NONE};
}

/* Until the last pile is lowered nothing goes off, and each counter in hand lies on a single one. */
static bool piles_could_stand(const Rules *rules, const Position *position, Seat seat)
{
    int in_hand = position->counters[seat][HAND], steps = rules->track_length;
    return !in_hand ||
           (!position->counters[seat][position->off] && !steps_holding(rules, position, seat, steps, 0) &&
            steps_holding(rules, position, seat, steps, 1) == in_hand);
}

static Flaw total_flaw(const Rules *rules, const Position *position, Seat seat)
{
    int total = 0, expected = seat < rules->seats ? rules->counters : 0;
    for (int point = HAND; point <= off_point(rules); point++)
        total += position->counters[seat][point];
    return (Flaw){total == expected ? FLAW_NONE : FLAW_COUNTER_TOTAL, seat, .counters = total, expected};
}

static FlawKind seat_flaw(const Rules *rules, const Position *position, Seat seat)
{
    int off = position->counters[seat][position->off];
    if (off && rules->going_off == OFF_NEVER && !rules->captures_for_good)
        return FLAW_COUNTERS_OFF;
    if (position->counters[seat][HAND] && !rules_have_hand(rules))
        return FLAW_COUNTERS_IN_HAND;
    if (rules->captures_for_good && off == rules->counters)
        return FLAW_NO_COUNTER_LEFT;
    if (rules->piles && !piles_could_stand(rules, position, seat))
        return FLAW_PILES;
    if (position_is_barata(rules, position, seat_after(rules, seat)))
        return FLAW_WON_BY_BARATA;
    return !rules->captures_for_good && position_has_won(rules, position, seat) ? FLAW_WON : FLAW_NONE;
}

Flaw position_find_flaw(const Rules *rules, const Position *position)
{
    Flaw flaw = {position->seats == rules->seats ? FLAW_NONE : FLAW_SEAT_COUNT, .expected = rules->seats};
    for (Seat seat = 0; !flaw.kind && seat < MAX_SEATS; seat++)
        flaw = total_flaw(rules, position, seat);
    for (Seat seat = 0; !flaw.kind && seat < rules->seats; seat++)
        flaw = (Flaw){seat_flaw(rules, position, seat), seat};
    for (int point = 1; !flaw.kind && point <= rules->points; point++)
        flaw = point_flaw(rules, position, point);
    return flaw;
}
