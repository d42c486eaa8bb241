#include "engine/bots/bots.h"

#include "engine/bots/chance.h"
#include "engine/bots/easy.h"
#include "engine/network/weights.h"

const char *const BOT_NAMES[] = {"random", "easy", "hard", NULL};

static void choose_at_random(const Contest *contest, uint64_t *random, Play *out)
{
    MoveList list;
    play_begin(contest, out);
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

bool bots_have_weights(const Ruleset *ruleset)
{
    Rules rules = variant_rules(&(Variant){ruleset});
    Network network;
    return weights_built_in(&rules, &network);
}

int bot_rank(const Contest *contest, RankedPlay *out, int most)
{
    Judge judge = {0};
    if (weights_built_in(&contest->rules, &judge.network))
        return glance_rank(&judge, contest, out, most);
    easy_choose(contest, &out->play);
    out->chances = (Chances){0};
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        out->chances.of[seat] = contest_has_left(contest, seat) ? 0 : 1.0 / contest_seats_playing(contest);
    return 1;
}
