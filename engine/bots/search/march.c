#include "engine/bots/search/march.h"

March march_of(const Contest *contest, Seat seat)
{
    const Rules *rules = &contest->rules;
    March march = {0};
    for (int distance = 1; distance <= rules->track_length; distance++) {
        int count =
            contest->position.counters[seat][point_of_step(rules, seat, rules->track_length + 1 - distance)];
        march.at[distance] = (uint8_t)count;
        march.pips += count * distance;
        march.rearmost = count ? distance : march.rearmost;
    }
    return march;
}

Home march_home(const March *march)
{
    Home home = 0;
    for (int distance = 1; distance <= march->rearmost; distance++)
        home += march->at[distance] * home_of_one_counter(distance);
    return home;
}

/* On the way, a die brings a counter just home if it can, which wastes nothing. At home it bears one off if
 * it can. Otherwise it moves the rearmost. */
static void play_die(March *march, int die, int home_length)
{
    int best = march->rearmost > home_length ? home_length + die : die;
    int from = march->at[best] ? best : march->rearmost, to = from > die ? from - die : 0;
    march->at[from]--;
    march->at[to]++;
    march->pips -= from - to;
    while (march->rearmost && !march->at[march->rearmost])
        march->rearmost--;
}

/* The largest die goes first, unless a smaller is enough to bring the rearmost counter home. */
void march_play(March *march, Dice dice, int home_length)
{
    while (dice.count && march->rearmost) {
        int next = dice.count - 1, needed = march->rearmost - home_length;
        while (needed > 0 && next > 0 && dice.pips[next - 1] >= needed)
            next--;
        play_die(march, dice.pips[next], home_length);
        dice = dice_without(dice, dice.pips[next]);
    }
}
