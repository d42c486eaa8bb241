#include "engine/bots/search/race_rollout.h"

RaceSide race_side_of(const Contest *contest, Seat seat)
{
    const Rules *rules = &contest->rules;
    RaceSide side = {0};
    for (int distance = 1; distance <= rules->track_length; distance++) {
        int count =
            contest->position.counters[seat][point_of_step(rules, seat, rules->track_length + 1 - distance)];
        side.at[distance] = (uint8_t)count;
        side.pips += count * distance;
        side.rearmost = count ? distance : side.rearmost;
    }
    return side;
}

Home race_side_home(const RaceSide *side)
{
    Home home = 0;
    for (int distance = 1; distance <= side->rearmost; distance++)
        home += side->at[distance] * home_of_one_counter(distance);
    return home;
}

/* On the way, a die brings a counter just home if it can, which wastes nothing. At home it bears one off if
 * it can. Otherwise it moves the rearmost. */
static void play_die(RaceSide *side, int die, int home_length)
{
    int best = side->rearmost > home_length ? home_length + die : die;
    int from = side->at[best] ? best : side->rearmost, to = from > die ? from - die : 0;
    side->at[from]--;
    side->at[to]++;
    side->pips -= from - to;
    while (side->rearmost && !side->at[side->rearmost])
        side->rearmost--;
}

/* The largest die goes first, unless a smaller is enough to bring the rearmost counter home. */
void rollout_play(RaceSide *side, Dice dice, int home_length)
{
    while (dice.count && side->rearmost) {
        int next = dice.count - 1, needed = side->rearmost - home_length;
        while (needed > 0 && next > 0 && dice.pips[next - 1] >= needed)
            next--;
        play_die(side, dice.pips[next], home_length);
        dice = dice_without(dice, dice.pips[next]);
    }
}
