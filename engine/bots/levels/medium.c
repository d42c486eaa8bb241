#include "engine/bots/levels/medium.h"

#include "engine/bots/levels/easy.h"
#include "engine/bots/levels/random.h"
#include "engine/rules/playout.h"

/* How often it notices the slightest gain, and the gain in its chance of winning that it never misses. */
static const double MIN_NOTICE_RATE = 0.3, OBVIOUS_GAIN = 0.5;

/* From 0 to 1. It comes from the contest itself, so the bot needs no dice of its own and its games repeat. */
static double pseudo_random(const Contest *contest)
{
    uint64_t state = (uint64_t)contest->turn * 64 + (uint64_t)dice_total(contest->dice);
    for (int point = HAND; point <= contest->position.off; point++)
        state = random_next(&state) + contest->position.counters[contest->holder][point];
    return random_below(&state, 1000) / 1000.0;
}

void medium_choose(Evaluator *evaluator, const Contest *contest, Play *out)
{
    Seat seat = contest->holder;
    RankedPlay best;
    evaluate_plays(evaluator, contest, &best, 1);
    easy_choose(contest, out);
    Contest after = *contest;
    playout_make(&after, out);
    double gain = best.chances.of[seat] - evaluate_contest(evaluator, &after).of[seat];
    bool wins_now = best.chances.of[seat] == 1;
    if (wins_now || pseudo_random(contest) < MIN_NOTICE_RATE + (1 - MIN_NOTICE_RATE) * gain / OBVIOUS_GAIN)
        *out = best.play;
}
