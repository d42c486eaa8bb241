/* Expectimax with pruning, as in GNU Backgammon. A glance ranks all the holder's plays. Those close to the
 * best are judged again one throw deeper, and those still close deeper again, for as long as the budget
 * lasts. Beneath them, each throw is answered by the one play that a glance prefers. A depth counts throws,
 * whoever makes them, so passed dice and throwing again need nothing special. */
#include "engine/bots/search/search.h"

#include "base/memory.h"
#include "engine/bots/network/weights.h"
#include "engine/bots/search/endings.h"
#include "engine/rules/playout.h"

#include <stdlib.h>

enum { BUDGET = 120000, DEEPEST = 3 };

/* How far behind the best a play may be and still be judged at each depth. */
static const double MARGIN[DEEPEST + 1] = {1, 0.06, 0.02, 0.01};

struct Search {
    Throws throws;
    Judge judge;
    Endings endings;
    int depth;       /* that the last ranking reached */
    int64_t give_up; /* the count of positions at which a look ahead is abandoned */
};

Search *search_new(const Rules *rules)
{
    Network network;
    if (!weights_built_in(rules, &network))
        return NULL;
    Search *search = g_malloc0(sizeof *search);
    throws_list(rules, &search->throws);
    search->judge.network = network;
    search->give_up = INT64_MAX;
    search->endings = (Endings){&search->throws, &search->judge};
    return search;
}

void search_free(Search *search)
{
    endings_free(&search->endings);
    g_free(search);
}

static Chances look_ahead(Search *search, Contest contest, int depth);

static Chances mean_over_throws(Search *search, const Contest *contest, int depth)
{
    Chances mean = {.exact = true};
    double total = 0;
    for (int nth = 0; nth < search->throws.count; nth++) {
        if (search->judge.positions > search->give_up)
            return mean;
        Contest rolled = *contest;
        contest_roll(&rolled, search->throws.dice[nth]);
        Chances chances = look_ahead(search, rolled, depth - 1);
        for (Seat seat = 0; seat < contest->rules.seats; seat++)
            mean.of[seat] += search->throws.odds[nth] * chances.of[seat];
        mean.exact &= chances.exact;
        total += search->throws.odds[nth];
    }
    /* Rounding leaves the odds a hair from 1, and a certain result should be just 1. */
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        mean.of[seat] /= total;
    return mean;
}

static Chances look_ahead(Search *search, Contest contest, int depth)
{
    NextStep step = depth ? playout_settle(&contest) : NEXT_FINISH;
    if (step == NEXT_FINISH)
        return glance_at(&search->judge, &contest);
    if (step == NEXT_ROLL)
        return mean_over_throws(search, &contest, depth);
    Seat seat = contest.holder;
    RankedPlay best[2];
    int count = glance_rank(&search->judge, &contest, best, 2);
    playout_make(&contest, &best[0].play);
    Chances chances = look_ahead(search, contest, depth);
    chances.exact &= count == 1 || chances.of[seat] == 1;
    return chances;
}

static bool solve_after(Search *search, const Contest *contest, const Play *play, Chances *out)
{
    Contest after = *contest;
    playout_make(&after, play);
    if (playout_settle(&after) != NEXT_FINISH)
        return endings_judge(&search->endings, &after, out);
    *out = chances_at_end(&after);
    return true;
}

static Chances judge_play(Search *search, const Contest *contest, const Play *play, int depth)
{
    Chances chances;
    if (!solve_after(search, contest, play, &chances)) {
        Contest after = *contest;
        playout_make(&after, play);
        chances = look_ahead(search, after, depth);
    }
    chances_keep_in_doubt(&chances, contest->holder);
    return chances;
}

typedef struct {
    Search *search;
    const Contest *contest;
    RankedPlay *best;
    int count, most;
} Ending;

static bool rank_in_ending(const Play *play, void *context)
{
    Ending *ending = context;
    /* A play that captures leaves the ending, and is judged like any other. */
    Chances chances = judge_play(ending->search, ending->contest, play, ending->most > 1);
    ending->count =
        ranking_insert(ending->best, ending->count, ending->most, ending->contest->holder, play, &chances);
    return !ending->search->endings.overflowed;
}

/* In an ending every play is worked out, with no pruning. Returns 0 if it is none, or too large. */
static int rank_ending(Search *search, const Contest *contest, RankedPlay *out, int most)
{
    Ending ending = {search, contest, out, 0, most};
    if (!search->endings.overflowed && endings_are_quick(contest))
        plays_search(contest, rank_in_ending, &ending);
    return search->endings.overflowed ? 0 : ending.count;
}

/* Judges the leading plays at `depth`, and sorts them. It stops when one more like the last would take it
 * past `limit`, and returns how many it judged. Fewer than two tell nothing new, except at the first depth,
 * so then it leaves the plays as they were and returns 0. */
static int deepen(Search *search, const Contest *contest, RankedPlay *plays, int count, int depth,
                  int64_t limit)
{
    Seat seat = contest->holder;
    double least = plays[0].chances.of[seat] - MARGIN[depth];
    if (depth > 1 && plays[1].chances.of[seat] < least)
        return 0;
    Chances found[MAX_RANKED];
    int judged = 0;
    search->give_up = depth > 1 ? limit : INT64_MAX;
    for (int64_t cost = 0; judged < count && plays[judged].chances.of[seat] >= least; judged++) {
        int64_t before = search->judge.positions;
        if (judged >= 2 && before + cost > limit)
            break;
        const RankedPlay *next = &plays[judged];
        found[judged] = next->chances.exact ? next->chances : judge_play(search, contest, &next->play, depth);
        if (search->judge.positions > search->give_up)
            break;
        cost = search->judge.positions - before;
    }
    search->give_up = INT64_MAX;
    if (depth > 1 && judged < 2)
        return 0;
    for (int i = 0; i < judged; i++) {
        Play play = plays[i].play;
        ranking_insert(plays, i, i + 1, seat, &play, &found[i]);
    }
    return judged;
}

/* A play that was set aside must not seem better than one that was looked at more closely. */
static void hold_back(RankedPlay *plays, int judged, int count, Seat seat)
{
    for (int i = judged; i < count; i++) {
        double *chance = &plays[i].chances.of[seat], ahead = plays[i - 1].chances.of[seat];
        if (*chance <= ahead)
            continue;
        if (plays[i].chances.exact) {
            RankedPlay solved = plays[i];
            ranking_insert(plays, i, i + 1, seat, &solved.play, &solved.chances);
        } else {
            plays[i].chances = plays[i - 1].chances;
            plays[i].chances.exact = false;
        }
    }
}

/* The ring's inputs are worked out afresh for every position, which takes far longer. */
static int budget_for(const Rules *rules)
{
    return inputs_are_by_counter(rules) ? BUDGET : BUDGET / 2;
}

int search_rank(Search *search, const Contest *contest, RankedPlay out[MAX_RANKED])
{
    Seat seat = contest->holder;
    search->depth = 1;
    endings_recover(&search->endings);
    int count = rank_ending(search, contest, out, MAX_RANKED);
    if (count)
        return count;
    int64_t before = search->judge.positions, limit = before + budget_for(&contest->rules);
    count = glance_rank(&search->judge, contest, out, MAX_RANKED);
    /* What one play would cost a throw deeper, if each throw had as many plays as this one. */
    int64_t likely = (search->judge.positions - before) * search->throws.count;
    for (int depth = 1, judged = count; depth <= DEEPEST; depth++) {
        before = search->judge.positions;
        judged = deepen(search, contest, out, judged, depth, limit);
        if (!judged)
            break;
        search->depth = depth;
        hold_back(out, judged, count, seat);
        int64_t measured = (search->judge.positions - before) / judged;
        likely = (measured > likely ? measured : likely) * search->throws.count;
        /* A race that did not need the network would be judged no differently at any depth. */
        if (judged < 2 || !measured || search->judge.positions + 2 * likely > limit)
            break;
    }
    return count;
}

Chances search_play(Search *search, const Contest *contest, const Play *play)
{
    return judge_play(search, contest, play, search->depth);
}

Chances search_chances(Search *search, const Contest *contest)
{
    Contest settled = *contest;
    Chances chances;
    if (playout_settle(&settled) == NEXT_ROLL && endings_judge(&search->endings, &settled, &chances))
        return chances;
    return look_ahead(search, settled, 1);
}

static Chances after_throw(Search *search, const Contest *contest, Dice dice)
{
    Contest rolled = *contest;
    contest_roll(&rolled, dice);
    NextStep step = playout_settle(&rolled);
    RankedPlay best;
    if (step == NEXT_MOVE && rank_ending(search, &rolled, &best, 1))
        return best.chances;
    if (step == NEXT_ROLL && endings_are_quick(&rolled) &&
        endings_judge(&search->endings, &rolled, &best.chances))
        return best.chances;
    return glance_at(&search->judge, &rolled);
}

/* Every throw is judged in the same way, whichever came up. So over many throws luck averages zero, however
 * wrong the judgements are. */
void search_luck(Search *search, const Contest *contest, Dice thrown, double by_seat[MAX_SEATS])
{
    endings_recover(&search->endings);
    /* An ending that is too large should prove so before the first throw, not between two. */
    Chances unused;
    if (endings_are_quick(contest))
        endings_judge(&search->endings, contest, &unused);
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        by_seat[seat] = 0;
    for (int nth = 0; nth < search->throws.count; nth++) {
        Chances chances = after_throw(search, contest, search->throws.dice[nth]);
        double weight = (dice_key(search->throws.dice[nth]) == dice_key(thrown)) - search->throws.odds[nth];
        for (Seat seat = 0; seat < contest->rules.seats; seat++)
            by_seat[seat] += weight * chances.of[seat];
    }
}
