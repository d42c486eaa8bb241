#include "engine/bots/search/home.h"

bool home_is_race(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    if (rules->going_off != OFF_FROM_HOME || rules->throws_again)
        return false;
    /* Under these rules a die can be unplayable until every counter is home. */
    bool only_at_home = rules->waits_for_all || rules->faces > rules->home_length;
    int least_step = only_at_home ? rules->track_length - rules->home_length + 1 : rules->single_until + 1;
    uint64_t ahead_of_others = 0;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        int step = 0;
        while (step <= rules->track_length &&
               !contest->position.counters[seat][point_of_step(rules, seat, step)])
            step++;
        if (step < least_step)
            return false;
        for (; step <= rules->track_length; step++) {
            uint64_t point = UINT64_C(1) << point_of_step(rules, seat, step);
            if (ahead_of_others & point)
                return false;
            ahead_of_others |= point;
        }
    }
    return true;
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
