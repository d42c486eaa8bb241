#include "engine/bots/levels/medium.h"

#include "engine/bots/levels/chance.h"
#include "engine/bots/levels/easy.h"
#include "engine/rules/playout.h"

/* How often it notices the slightest gain, and the gain in its chance of winning that it never misses. */
static const double ATTENTION = 0.3, GLARING = 0.5;

/* From 0 to 1. It comes from the contest itself, so the bot needs no dice of its own and its games repeat. */
static double whim(const Contest *contest)
{
    uint64_t state = (uint64_t)contest->turn * 64 + (uint64_t)dice_total(contest->dice);
    for (int point = HAND; point <= contest->position.off; point++)
        state = chance_next(&state) + contest->position.counters[contest->holder][point];
    return chance_below(&state, 1000) / 1000.0;
}

void medium_choose(Judge *judge, const Contest *contest, Play *out)
{
    Seat seat = contest->holder;
    RankedPlay best;
    glance_rank(judge, contest, &best, 1);
    easy_choose(contest, out);
    Contest after = *contest;
    playout_make(&after, out);
    double gain = best.chances.of[seat] - glance_at(judge, &after).of[seat];
    bool wins_now = best.chances.of[seat] == 1;
    if (wins_now || whim(contest) < ATTENTION + (1 - ATTENTION) * gain / GLARING)
        *out = best.play;
}
