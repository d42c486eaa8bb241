#include "engine/bots/levels/bots.h"

#include "engine/bots/levels/easy.h"
#include "engine/bots/levels/medium.h"
#include "engine/bots/levels/random.h"
#include "engine/bots/network/weights.h"

const char *const BOT_NAMES[] = {"random", "easy", "medium", "hard", "expert", NULL};

static void choose_at_random(const Contest *contest, uint64_t *random, Play *out)
{
    MoveList list;
    play_begin(contest, out);
    for (play_continuations(contest, out, &list); list.count; play_continuations(contest, out, &list))
        play_extend(contest, out, list.moves[random_below(random, list.count)]);
}

void bot_choose(BotLevel level, const Contest *contest, uint64_t *random, Play *out)
{
    Evaluator evaluator = {0};
    RankedPlay best[MAX_RANKED];
    if (level == BOT_RANDOM) {
        choose_at_random(contest, random, out);
    } else if (level == BOT_EASY || !weights_built_in(&contest->rules, &evaluator.network)) {
        easy_choose(contest, out);
    } else if (level == BOT_MEDIUM) {
        medium_choose(&evaluator, contest, out);
    } else {
        /* Where counters never travel, or there is only one play, looking ahead cannot change the choice. */
        if (evaluate_plays(&evaluator, contest, best, level == BOT_EXPERT ? 2 : 1) > 1 &&
            contest->rules.travel != TRAVEL_NONE)
            bot_rank(contest, best);
        *out = best[0].play;
    }
}

bool bots_have_weights(const Ruleset *ruleset)
{
    Rules rules = variant_rules(&(Variant){ruleset});
    Network network;
    return weights_built_in(&rules, &network);
}

int bot_rank(const Contest *contest, RankedPlay out[MAX_RANKED])
{
    Search *search = search_new(&contest->rules);
    if (!search) {
        easy_choose(contest, &out->play);
        out->chances = chances_shared_equally(contest);
        return 1;
    }
    int count = search_rank(search, contest, out);
    search_free(search);
    return count;
}
