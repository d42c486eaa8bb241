#include "engine/search/home.h"

bool home_is_race(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    if (rules->going_off != OFF_FROM_HOME || rules->throws_again)
        return false;
    uint64_t taken = 0;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (contest_has_left(contest, seat))
            continue;
        if (!position_is_home(rules, &contest->position, seat))
            return false;
        for (int step = rules->track_length - rules->home_length + 1; step <= rules->track_length; step++) {
            uint64_t point = UINT64_C(1) << point_of_step(rules, seat, step);
            if (taken & point)
                return false;
            taken |= point;
        }
    }
    return true;
}

Home home_of(const Contest *contest, Seat seat)
{
    const Rules *rules = &contest->rules;
    Home home = 0;
    for (int distance = 1; distance <= rules->home_length; distance++)
        home +=
            contest->position.counters[seat][point_of_step(rules, seat, rules->track_length + 1 - distance)] *
            home_of_one_counter(distance);
    return home;
}

int home_moves(Home home, int die, Home out[MAX_FACES])
{
    int count = 0, nearest = die;
    /* A die that is too large for all takes the rearmost. */
    while (nearest > 1 && !home_beyond(home, nearest - 1))
        nearest--;
    for (int distance = nearest; home_beyond(home, distance - 1); distance++)
        if (home_beyond(home, distance - 1) > home_beyond(home, distance))
            out[count++] = home - home_of_one_counter(distance) + home_of_one_counter(distance - die);
    if (!count)
        out[count++] = home; /* it has finished */
    return count;
}
