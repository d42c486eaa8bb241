#include "engine/rules/position.h"

#include <stdio.h>
#include <string.h>

Position position_all_in_hand(const Rules *rules)
{
    Position position = {.seats = (uint8_t)rules->seats};
    for (Seat seat = 0; seat < rules->seats; seat++)
        position.counters[seat][HAND] = (uint8_t)rules->counters;
    return position;
}

Position position_at_start(const Rules *rules, Seat first_seat)
{
    Position position = position_all_in_hand(rules);
    position.opening = rules->has_opening;
    for (int i = 0; rules->layout && i < rules->seats; i++)
        memcpy(position.counters[(first_seat + i) % rules->seats], rules->layout[i], sizeof rules->layout[i]);
    return position;
}

bool position_has_won(const Rules *rules, const Position *position, Seat seat)
{
    const uint8_t *own = position->counters[seat];
    if (rules->goal != GOAL_PAIRS)
        return own[OFF] == rules->counters;
    int pairs = 0;
    for (int place = 0; place < rules->track_length; place++)
        pairs += own[rules->seat[seat].track[place]] == 2;
    return 2 * pairs >= rules->track_length;
}

int position_distance_left(const Rules *rules, const Position *position, Seat seat)
{
    const uint8_t *own = position->counters[seat];
    int distance = own[HAND] * (rules->track_length + 1);
    for (int place = 0; place < rules->track_length; place++)
        distance += own[rules->seat[seat].track[place]] * (rules->track_length - place);
    return distance;
}

void position_check_opening(Position *position)
{
    bool in_hand = false;
    for (Seat seat = 0; position->opening && seat < position->seats; seat++)
        in_hand |= position->counters[seat][HAND] > 0;
    position->opening = in_hand;
}

/* Colours share a point only by landing on an odd stack and leaving its pairs. Before the newcomer
 * can land again one more must leave, so each counter of the smaller stack costs the larger two. */
static bool could_share(const Rules *rules, int one, int other)
{
    int smaller = one < other ? one : other, larger = one + other - smaller;
    return rules->capture == CAPTURE_UNPAIRED && 2 * smaller + larger <= rules->counters;
}

static bool point_could_stand(const Rules *rules, const Position *position, int point, char *why, size_t size)
{
    int standing = 0;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        int count = position->counters[seat][point];
        if (!count)
            continue;
        if (!memchr(rules->seat[seat].track, point, (size_t)rules->track_length))
            snprintf(why, size, "puts seat %d on point %d, which is not on its track", seat, point);
        else if (standing && !could_share(rules, standing, count))
            snprintf(why, size, "has two seats on point %d in a way that play cannot produce", point);
        else if (rules->goal == GOAL_PAIRS && count > 2)
            snprintf(why, size, "has %d counters on point %d, which a pair would have closed", count, point);
        else {
            standing = count;
            continue;
        }
        return false;
    }
    return true;
}

static bool seat_could_stand(const Rules *rules, const Position *position, Seat seat, char *why, size_t size)
{
    int total = 0, expected = seat < rules->seats ? rules->counters : 0;
    for (int point = HAND; point <= OFF; point++)
        total += position->counters[seat][point];
    if (total != expected)
        snprintf(why, size, "gives seat %d %d counters in hand, on the board and off, not %d", seat, total,
                 expected);
    else if (rules->goal == GOAL_PAIRS && position->counters[seat][OFF])
        snprintf(why, size, "has counters off, which this game never has");
    else if (seat < rules->seats && position_has_won(rules, position, seat))
        snprintf(why, size, "is already won by seat %d", seat);
    else
        return true;
    return false;
}

bool position_could_stand(const Rules *rules, const Position *position, char *why, size_t size)
{
    if (position->seats != rules->seats) {
        snprintf(why, size, "must list %d seats in hand and off", rules->seats);
        return false;
    }
    for (Seat seat = 0; seat < MAX_SEATS; seat++)
        if (!seat_could_stand(rules, position, seat, why, size))
            return false;
    for (int point = 1; point <= POINTS; point++)
        if (!point_could_stand(rules, position, point, why, size))
            return false;
    return true;
}
