/* Expectimax with forward pruning, as in GNU Backgammon. Static evaluation ranks all the holder's plays.
 * Those close to the best are searched one throw deeper, and so on while the budget lasts. Below the root,
 * each throw is answered by the one play that static evaluation prefers. A depth counts throws, whoever makes
 * them, so passed dice and throwing again need nothing special. */
#include "engine/bots/search/search.h"

#include "engine/bots/network/weights.h"
#include "engine/bots/search/endings.h"
#include "engine/rules/playout.h"

enum { BUDGET = 120000, MAX_DEPTH = 3 };

/* How far behind the best a play may be and still be evaluated at each depth. */
static const double MARGIN[MAX_DEPTH + 1] = {1, 0.06, 0.02, 0.01};

struct Search {
    Throws throws;
    Evaluator evaluator;
    Endings endings;
    int depth;          /* that the last ranking reached */
    int64_t node_limit; /* the count of positions at which a look ahead is abandoned */
};

Search *search_new(const Rules *rules)
{
    Network network;
    if (!weights_built_in(rules, &network))
        return NULL;
    Search *search = g_new0(Search, 1);
    throws_list(rules, &search->throws);
    search->evaluator.network = network;
    search->node_limit = INT64_MAX;
    search->endings = (Endings){&search->throws, &search->evaluator};
    return search;
}

void search_free(Search *search)
{
    endings_free(&search->endings);
    g_free(search);
}

static Chances expectimax(Search *search, Contest contest, int depth);

static Chances mean_over_throws(Search *search, const Contest *contest, int depth)
{
    Chances mean = {.exact = true};
    double total = 0;
    for (int nth = 0; nth < search->throws.count; nth++) {
        if (search->evaluator.positions > search->node_limit)
            return mean;
        Contest rolled = *contest;
        contest_roll(&rolled, search->throws.dice[nth]);
        Chances chances = expectimax(search, rolled, depth - 1);
        for (Seat seat = 0; seat < contest->rules.seats; seat++)
            mean.of[seat] += search->throws.odds[nth] * chances.of[seat];
        mean.exact &= chances.exact;
        total += search->throws.odds[nth];
    }
    /* Rounding leaves the odds slightly off 1, and a certain result should be just 1. */
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        mean.of[seat] /= total;
    return mean;
}

static Chances expectimax(Search *search, Contest contest, int depth)
{
    NextAction action = depth ? playout_settle(&contest) : NEXT_FINISH;
    if (action == NEXT_FINISH)
        return evaluate_contest(&search->evaluator, &contest);
    if (action == NEXT_ROLL)
        return mean_over_throws(search, &contest, depth);
    Seat seat = contest.holder;
    RankedPlay best[2];
    int count = evaluate_plays(&search->evaluator, &contest, best, 2);
    playout_make(&contest, &best[0].play);
    Chances chances = expectimax(search, contest, depth);
    chances.exact &= count == 1 || chances.of[seat] == 1;
    return chances;
}

static bool solve_after(Search *search, const Contest *contest, const Play *play, Chances *out)
{
    Contest after = *contest;
    playout_make(&after, play);
    if (playout_settle(&after) != NEXT_FINISH)
        return endings_evaluate(&search->endings, &after, out);
    *out = chances_at_end(&after);
    return true;
}

static Chances evaluate_play(Search *search, const Contest *contest, const Play *play, int depth)
{
    Chances chances;
    if (!solve_after(search, contest, play, &chances)) {
        Contest after = *contest;
        playout_make(&after, play);
        chances = expectimax(search, after, depth);
    }
    chances_bound_estimate(&chances, contest->holder);
    return chances;
}

typedef struct {
    Search *search;
    const Contest *contest;
    RankedPlay *best;
    int count, limit;
} Ending;

static bool rank_in_ending(const Play *play, void *context)
{
    Ending *ending = context;
    /* A play that captures leaves the ending, and is evaluated like any other. */
    Chances chances = evaluate_play(ending->search, ending->contest, play, ending->limit > 1);
    ending->count =
        ranking_insert(ending->best, ending->count, ending->limit, ending->contest->holder, play, &chances);
    return !ending->search->endings.overflowed;
}

/* In an ending every play is worked out, with no pruning. Returns 0 if it is none, or too large. */
static int rank_ending(Search *search, const Contest *contest, RankedPlay *out, int limit)
{
    Ending ending = {search, contest, out, 0, limit};
    if (!search->endings.overflowed && endings_are_quick(contest))
        plays_search(contest, rank_in_ending, &ending);
    return search->endings.overflowed ? 0 : ending.count;
}

/* Searches the leading plays to `depth`, sorts them, and returns how many. It stops before it would pass
 * `limit`. Beyond depth 1, a single play has nothing to be compared with, so it then changes nothing and
 * returns 0. */
static int deepen(Search *search, const Contest *contest, RankedPlay *plays, int count, int depth,
                  int64_t limit)
{
    Seat seat = contest->holder;
    double least = plays[0].chances.of[seat] - MARGIN[depth];
    if (depth > 1 && plays[1].chances.of[seat] < least)
        return 0;
    Chances found[MAX_RANKED];
    int evaluated = 0;
    search->node_limit = depth > 1 ? limit : INT64_MAX;
    for (int64_t cost = 0; evaluated < count && plays[evaluated].chances.of[seat] >= least; evaluated++) {
        int64_t before = search->evaluator.positions;
        if (evaluated >= 2 && before + cost > limit)
            break;
        const RankedPlay *next = &plays[evaluated];
        found[evaluated] =
            next->chances.exact ? next->chances : evaluate_play(search, contest, &next->play, depth);
        if (search->evaluator.positions > search->node_limit)
            break;
        cost = search->evaluator.positions - before;
    }
    search->node_limit = INT64_MAX;
    if (depth > 1 && evaluated < 2)
        return 0;
    for (int i = 0; i < evaluated; i++) {
        Play play = plays[i].play;
        ranking_insert(plays, i, i + 1, seat, &play, &found[i]);
    }
    return evaluated;
}

/* A pruned play must not rank above one that was searched deeper. */
static void cap_pruned_plays(RankedPlay *plays, int evaluated, int count, Seat seat)
{
    for (int i = evaluated; i < count; i++) {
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
    int64_t before = search->evaluator.positions, limit = before + budget_for(&contest->rules);
    count = evaluate_plays(&search->evaluator, contest, out, MAX_RANKED);
    /* What one play would cost a throw deeper, if each throw had as many plays as this one. */
    int64_t expected_cost = (search->evaluator.positions - before) * search->throws.count;
    for (int depth = 1, evaluated = count; depth <= MAX_DEPTH; depth++) {
        before = search->evaluator.positions;
        evaluated = deepen(search, contest, out, evaluated, depth, limit);
        if (!evaluated)
            break;
        search->depth = depth;
        cap_pruned_plays(out, evaluated, count, seat);
        int64_t measured = (search->evaluator.positions - before) / evaluated;
        expected_cost = MAX(measured, expected_cost) * search->throws.count;
        /* A race that did not need the network would be evaluated no differently at any depth. */
        if (evaluated < 2 || !measured || search->evaluator.positions + 2 * expected_cost > limit)
            break;
    }
    return count;
}

Chances search_play(Search *search, const Contest *contest, const Play *play)
{
    return evaluate_play(search, contest, play, search->depth);
}

Chances search_chances(Search *search, const Contest *contest)
{
    Contest settled = *contest;
    Chances chances;
    if (playout_settle(&settled) == NEXT_ROLL && endings_evaluate(&search->endings, &settled, &chances))
        return chances;
    return expectimax(search, settled, 1);
}

static Chances after_throw(Search *search, const Contest *contest, Dice dice)
{
    Contest rolled = *contest;
    contest_roll(&rolled, dice);
    NextAction action = playout_settle(&rolled);
    RankedPlay best;
    if (action == NEXT_MOVE && rank_ending(search, &rolled, &best, 1))
        return best.chances;
    if (action == NEXT_ROLL && endings_are_quick(&rolled) &&
        endings_evaluate(&search->endings, &rolled, &best.chances))
        return best.chances;
    return evaluate_contest(&search->evaluator, &rolled);
}

/* Every throw is evaluated in the same way, whichever came up. So over many throws luck averages zero,
 * however wrong the evaluations are. */
void search_luck(Search *search, const Contest *contest, Dice thrown, double by_seat[MAX_SEATS])
{
    endings_recover(&search->endings);
    /* An ending that is too large should prove so before the first throw, not between two. */
    Chances unused;
    if (endings_are_quick(contest))
        endings_evaluate(&search->endings, contest, &unused);
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        by_seat[seat] = 0;
    for (int nth = 0; nth < search->throws.count; nth++) {
        Chances chances = after_throw(search, contest, search->throws.dice[nth]);
        double weight = (dice_key(search->throws.dice[nth]) == dice_key(thrown)) - search->throws.odds[nth];
        for (Seat seat = 0; seat < contest->rules.seats; seat++)
            by_seat[seat] += weight * chances.of[seat];
    }
}
