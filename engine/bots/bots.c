#include "engine/bots/bots.h"

#include "engine/bots/chance.h"
#include "engine/bots/easy.h"
#include "engine/bots/hard.h"

#include <assert.h>

const char *const BOT_NAMES[] = {"random", "easy", "hard", NULL};

static void choose_at_random(const Contest *contest, uint64_t *random, Play *out)
{
    MoveList list;
    *out = play_begin(contest);
    for (play_continuations(contest, out, &list); list.count; play_continuations(contest, out, &list))
        play_extend(contest, out, list.moves[chance_below(random, list.count)]);
}

void bot_choose(BotLevel level, const Contest *contest, uint64_t *random, Play *out)
{
    if (level == BOT_RANDOM) {
        choose_at_random(contest, random, out);
    } else if (level == BOT_EASY) {
        easy_choose(contest, out);
    } else {
        RankedPlay best;
        bot_rank(contest, &best, 1);
        *out = best.play;
    }
}

int bot_rank(const Contest *contest, RankedPlay *out, int most)
{
    const WeightRow *network = network_built_in(&contest->rules);
    assert(network && "every ruleset needs weights from `tablas train`");
    return hard_rank(network, contest, out, most);
}
