#include "engine/bots/search/throws.h"

/* Adds every way to finish `dice` with numbers no lower than its last. `odds` are those of the dice so far in
 * any order, and `alike` is how many of them show that last number. */
static void add_throws(const Rules *rules, Dice dice, double odds, int alike, Throws *out)
{
    if (dice.count == dice_thrown(rules)) {
        if (rules->fixed_die)
            dice.pips[dice.count++] = rules->fixed_die;
        out->dice[out->count] = dice;
        out->odds[out->count++] = odds;
        return;
    }
    int last = dice.count ? dice.pips[dice.count - 1] : 1;
    for (int pips = last; pips <= rules->faces; pips++) {
        Dice more = dice;
        more.pips[more.count++] = (uint8_t)pips;
        int same = pips == last ? alike + 1 : 1;
        add_throws(rules, more, odds * more.count / same / rules->faces, same, out);
    }
}

void throws_list(const Rules *rules, Throws *out)
{
    out->count = 0;
    add_throws(rules, (Dice){0}, 1, 0, out);
}
