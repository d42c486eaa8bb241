#include "engine/bots/search/evaluation.h"

#include "engine/rules/playout.h"

static const double EPSILON = 1e-9;

/* Setting up a ranking takes about as long as evaluating this many positions. */
enum { COST_OF_A_RANKING = 4 };

Chances chances_at_end(const Contest *contest)
{
    Chances chances = {.exact = true};
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        chances.of[seat] = contest_share_of_win(contest, seat);
    return chances;
}

Chances chances_shared_equally(const Contest *contest)
{
    Chances chances = {0};
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        chances.of[seat] = contest_has_left(contest, seat) ? 0 : 1.0 / contest_seats_playing(contest);
    return chances;
}

void chances_bound_estimate(Chances *chances, Seat seat)
{
    if (!chances->exact)
        chances->of[seat] = chances->of[seat] * (1 - 2 * EPSILON) + EPSILON;
}

int ranking_insert(RankedPlay *ranking, int count, int limit, Seat seat, const Play *play,
                   const Chances *chances)
{
    int place = count;
    for (; place > 0 && ranking[place - 1].chances.of[seat] < chances->of[seat]; place--)
        if (place < limit)
            ranking[place] = ranking[place - 1];
    if (place < limit) {
        ranking[place].play = *play;
        ranking[place].chances = *chances;
    }
    return count < limit ? count + 1 : limit;
}

typedef struct {
    Evaluator *evaluator;
    const Contest *contest;
    RankedPlay *best;
    int count, limit;
    /* Nearly all plays simply end the turn, and then differ only in their position. The first of those is
     * played out as `next`, and one accumulator serves them all. */
    bool has_next;
    Contest next;
    Accumulator accumulator;
} Ranking;

static bool simply_ends_turn(const Contest *contest, const Play *play)
{
    const Rules *rules = &contest->rules;
    if (play->dice.count || contest->turn == TURN_LIMIT ||
        move_has_won(rules, &play->position, contest->holder, play->moves[play->count - 1]))
        return false;
    for (int i = 0; rules->captures_for_good && i < play->count; i++) {
        Capture captured = play->moves[i].captured;
        if (captured.count && play->position.counters[captured.seat][play->position.off] == rules->counters)
            return false;
    }
    return true;
}

static bool rank_play(const Play *play, void *context)
{
    Ranking *ranking = context;
    const Contest *contest = ranking->contest;
    Chances chances = {0};
    if (simply_ends_turn(contest, play)) {
        if (!ranking->has_next) {
            ranking->has_next = true;
            ranking->next = *contest;
            playout_make(&ranking->next, play);
            accumulator_start(&ranking->accumulator, &ranking->evaluator->network, &ranking->next);
        }
        ranking->evaluator->positions++;
        accumulator_chances(&ranking->accumulator, &play->position, chances.of);
    } else {
        Contest after = *contest;
        playout_make(&after, play);
        chances = evaluate_contest(ranking->evaluator, &after);
    }
    chances_bound_estimate(&chances, contest->holder);
    ranking->count =
        ranking_insert(ranking->best, ranking->count, ranking->limit, contest->holder, play, &chances);
    return true;
}

int evaluate_plays(Evaluator *evaluator, const Contest *contest, RankedPlay *out, int limit)
{
    Ranking ranking;
    ranking.evaluator = evaluator;
    ranking.contest = contest;
    ranking.best = out;
    ranking.count = 0;
    ranking.limit = limit;
    ranking.has_next = false;
    evaluator->positions += COST_OF_A_RANKING;
    plays_search(contest, rank_play, &ranking);
    return ranking.count;
}

Chances evaluate_contest(Evaluator *evaluator, const Contest *contest)
{
    Contest settled = *contest;
    NextAction action = playout_settle(&settled);
    if (action == NEXT_FINISH)
        return chances_at_end(&settled);
    if (action == NEXT_ROLL) {
        Chances chances = {0};
        evaluator->positions++;
        network_evaluate(&evaluator->network, &settled, chances.of);
        return chances;
    }
    RankedPlay best[2];
    int count = evaluate_plays(evaluator, &settled, best, 2);
    /* A better play may lie among those that were only estimated. */
    best[0].chances.exact &= count == 1 || best[0].chances.of[settled.holder] == 1;
    return best[0].chances;
}
