#include "engine/bots/hard.h"

#include "engine/bots/easy.h"
#include "engine/bots/playout.h"

#include <float.h>
#include <math.h>

typedef struct {
    const WeightRow *network;
    const Contest *contest;
    Evaluator evaluator; /* serves every play, since the same seat rolls next after each */
    RankedPlay *best;
    int count, most;
} Ranking;

/* The network knows only positions before a roll, so dice that the play hands on are played out first,
 * as the easy bot would. */
static NextStep finish_turn(Contest *contest)
{
    NextStep step;
    while ((step = playout_settle(contest)) == NEXT_MOVE) {
        Play reply;
        easy_choose(contest, &reply);
        playout_make(contest, &reply);
    }
    return step;
}

static double win_chance(Ranking *ranking, const Play *play)
{
    Seat seat = ranking->contest->holder;
    Contest after = *ranking->contest;
    playout_make(&after, play);
    if (finish_turn(&after) == NEXT_FINISH)
        return contest_share_of_win(&after, seat);
    if (!ranking->evaluator.network)
        evaluator_start(&ranking->evaluator, ranking->network, &after);
    double chances[MAX_SEATS];
    evaluator_chances(&ranking->evaluator, &after, chances);
    /* However sure the network is, a win in hand ranks higher. */
    return fmin(chances[seat], 1 - DBL_EPSILON);
}

static bool rank_play(const Play *play, void *context)
{
    Ranking *ranking = context;
    double chance = win_chance(ranking, play);
    int place = ranking->count;
    if (ranking->count < ranking->most)
        ranking->count++;
    for (; place > 0 && ranking->best[place - 1].win_chance < chance; place--)
        if (place < ranking->most)
            ranking->best[place] = ranking->best[place - 1];
    if (place < ranking->most)
        ranking->best[place] = (RankedPlay){*play, chance};
    return true;
}

int hard_rank(const WeightRow *network, const Contest *contest, RankedPlay *out, int most)
{
    Ranking ranking = {.network = network, .contest = contest, .best = out, .most = most};
    plays_search(contest, rank_play, &ranking);
    return ranking.count;
}
