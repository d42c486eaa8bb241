#include "engine/bots/levels/easy.h"

#include <limits.h>

/* What a move earns. */
enum { FOR_GOING_OFF = 7, FOR_COVERING = 4, FOR_CAPTURING = 2 };

/* What a whole play earns where there is barata. They outweigh all the above. */
enum { FOR_WINNING = 10000, AGAINST_RISK = 100 };

static int can_be_captured(const Rules *rules, int stack)
{
    if (rules->capture == CAPTURE_NONE)
        return 0;
    return rules->capture == CAPTURE_SINGLE ? stack == 1 : stack % 2;
}

/* How many fewer of the mover's points lie open to capture afterwards, from -2 to 2. */
static int points_covered(const Rules *rules, const uint8_t *own, Move move)
{
    int covered = 0;
    if (move.from != HAND)
        covered += can_be_captured(rules, own[move.from]) - can_be_captured(rules, own[move.from] - 1);
    if (move.to != off_point(rules))
        covered += can_be_captured(rules, own[move.to]) - can_be_captured(rules, own[move.to] + 1);
    return covered;
}

static int move_score(const Rules *rules, const uint8_t *own, Move move)
{
    return FOR_COVERING * points_covered(rules, own, move) + FOR_CAPTURING * (move.captured.count > 0) +
           FOR_GOING_OFF * (move.to == off_point(rules));
}

/* Moves are listed from the rear, so among equals the counter furthest back heads for home. */
static Move best_move(const Rules *rules, const uint8_t *own, const MoveList *list)
{
    int best = 0, best_score = INT_MIN;
    for (int i = 0; i < list->count; i++) {
        int score = move_score(rules, own, list->moves[i]);
        if (score > best_score) {
            best_score = score;
            best = i;
        }
    }
    return list->moves[best];
}

/* By how many the captures that the rival's next throw might make exceed those that the seat can stand. A
 * lone counter within its own entry table is not counted, since it frees a step to enter on when it is
 * captured. */
static int barata_risk(const Rules *rules, const Position *position, Seat seat)
{
    Seat rival = seat_after(rules, seat);
    int room = position_room_to_enter(rules, position, seat), exposed = 0;
    int reach = position->counters[rival][HAND] ? rules->dice * rules->faces : 0;
    for (int step = 1; room < rules->dice && step <= rules->track_length; step++) {
        int point = point_of_step(rules, rival, step);
        if (position->counters[rival][point])
            reach = step + rules->dice * rules->faces;
        else if (position->counters[seat][point] == 1 && step <= reach)
            exposed += step_of_point(rules, seat, point) > rules->faces;
    }
    return MAX(MIN(exposed, rules->dice) - room, 0);
}

static int barata_score(const Contest *contest, const Play *play)
{
    if (position_has_won(&contest->rules, &play->position, contest->holder))
        return FOR_WINNING;
    return -AGAINST_RISK * barata_risk(&contest->rules, &play->position, contest->holder);
}

typedef struct {
    const Contest *contest;
    Play *best;
    int usual_score, best_score; /* the usual play's barata score, and the best play's total */
} BarataSearch;

static bool consider_instead(const Play *play, void *context)
{
    BarataSearch *search = context;
    const Contest *contest = search->contest;
    int score = barata_score(contest, play);
    if (score <= search->usual_score)
        return true;
    Play partial;
    play_begin(contest, &partial);
    for (int i = 0; i < play->count; i++) {
        score += move_score(&contest->rules, partial.position.counters[contest->holder], play->moves[i]);
        play_extend(contest, &partial, play->moves[i]);
    }
    if (score > search->best_score) {
        search->best_score = score;
        *search->best = *play;
    }
    return true;
}

void easy_choose(const Contest *contest, Play *out)
{
    MoveList list;
    play_begin(contest, out);
    for (play_continuations(contest, out, &list); list.count; play_continuations(contest, out, &list))
        play_extend(contest, out, best_move(&contest->rules, out->position.counters[contest->holder], &list));
    if (contest->rules.barata)
        plays_search(contest, consider_instead,
                     &(BarataSearch){contest, out, barata_score(contest, out), INT_MIN});
}
