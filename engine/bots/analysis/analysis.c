#include "engine/bots/analysis/analysis.h"

#include <string.h>

/* What a turn is evaluated from. */
struct TurnStart {
    /* Before the roll, or once the dice were passed. If a rival resigned in the middle of the play, it is
     * just after that, and the `moves_made` by then are not questioned. */
    Contest contest;
    int moves_made;
    bool thrown; /* not passed */
    Contest before_roll;
};

Analysis *analysis_new(void)
{
    Analysis *analysis = g_new0(Analysis, 1);
    analysis->turns = g_array_new(false, false, sizeof(AnalysedTurn));
    analysis->starts = g_array_new(false, false, sizeof(struct TurnStart));
    analysis->mainline = g_array_new(false, false, sizeof(int));
    return analysis;
}

static bool play_is_over(const AnalysedTurn *turn, Contest now)
{
    if (contest_next(&now) == NEXT_PUT_OUT)
        contest_leave(&now, contest_beaten_seat(&now));
    return now.turn != turn->number || contest_next(&now) != NEXT_MOVE;
}

static void follow_event(Analysis *analysis, const Event *event)
{
    g_array_set_size(analysis->turns, analysis->count + 1);
    g_array_set_size(analysis->starts, analysis->count + 1);
    AnalysedTurn *turn = &g_array_index(analysis->turns, AnalysedTurn, analysis->count);
    struct TurnStart *start = &g_array_index(analysis->starts, struct TurnStart, analysis->count);
    const Contest *now = &analysis->game.contest;
    if (event->type == EVENT_DICE_ROLLED)
        start->before_roll = *now;
    game_apply(&analysis->game, event);
    analysis->rules = now->rules;
    if (event->type == EVENT_DICE_ROLLED || event->type == EVENT_DICE_PASSED) {
        analysis->in_turn = true;
        *turn = (AnalysedTurn){event->seq, now->turn, now->holder, event->dice};
        start->contest = *now;
        start->moves_made = 0;
        start->thrown = event->type == EVENT_DICE_ROLLED;
    } else if (analysis->in_turn && event->type == EVENT_MOVED) {
        turn->played.moves[turn->played.count++] = event->move;
    } else if (analysis->in_turn && event->type == EVENT_SEAT_LEFT &&
               event->left_because != LEFT_NO_COUNTERS) {
        /* A play that its own seat, or the end of the game, cuts short is not a turn. */
        analysis->in_turn = event->seat != turn->seat && now->ending == NONE;
        start->contest = *now;
        start->moves_made = turn->played.count;
    }
    if (analysis->in_turn && play_is_over(turn, *now)) {
        analysis->in_turn = false;
        analysis->count++;
    }
}

void analysis_read(Analysis *analysis, int pass, const Event *event)
{
    GArray *line = analysis->mainline;
    if (pass == 0) {
        mainline_add(line, event);
    } else if (analysis->events_applied < (int)line->len &&
               g_array_index(line, int, analysis->events_applied) == event->seq) {
        analysis->events_applied++;
        follow_event(analysis, event);
    }
}

/* What a search has learnt of endings holds only while the same seats play. Null without weights. */
static Search *search_for(Analysis *analysis, const Contest *contest)
{
    if (analysis->seats_playing != contest_seats_playing(contest)) {
        g_clear_pointer(&analysis->search, search_free);
        analysis->search = search_new(&analysis->rules);
        analysis->seats_playing = contest_seats_playing(contest);
    }
    return analysis->search;
}

static bool ends_alike(const Play *one, const Play *other)
{
    return memcmp(&one->position, &other->position, sizeof one->position) == 0 &&
           memcmp(&one->dice, &other->dice, sizeof one->dice) == 0;
}

static void evaluate_play(Search *search, const struct TurnStart *start, AnalysedTurn *turn)
{
    const Contest *contest = &start->contest;
    Play played;
    play_begin(contest, &played);
    for (int i = start->moves_made; i < turn->played.count; i++)
        play_extend(contest, &played, turn->played.moves[i]);
    RankedPlay ranked[MAX_RANKED];
    turn->had_choice = search_rank(search, contest, ranked) > 1;
    const RankedPlay *best = &ranked[0];
    turn->chances = ends_alike(&played, &best->play) ? best->chances : search_play(search, contest, &played);
    /* The search may have pruned a play that proves better at full depth. */
    if (turn->chances.of[turn->seat] >= best->chances.of[turn->seat])
        return;
    turn->loss = best->chances.of[turn->seat] - turn->chances.of[turn->seat];
    turn->best.count = start->moves_made;
    for (int i = 0; i < best->play.count; i++)
        turn->best.moves[turn->best.count++] = best->play.moves[i];
}

static void evaluate_turn(Analysis *analysis, const struct TurnStart *start, AnalysedTurn *turn)
{
    turn->best = turn->played;
    turn->chances = chances_shared_equally(&start->contest);
    if (!search_for(analysis, start->thrown ? &start->before_roll : &start->contest))
        return;
    if (start->thrown) {
        double luck[MAX_SEATS];
        search_luck(analysis->search, &start->before_roll, turn->dice, luck);
        turn->luck = luck[turn->seat];
    }
    Search *search = search_for(analysis, &start->contest);
    if (turn->played.count > start->moves_made)
        evaluate_play(search, start, turn);
    else
        turn->chances = search_chances(search, &start->contest);
}

bool analysis_advance(Analysis *analysis)
{
    if (analysis->done == analysis->count)
        return false;
    AnalysedTurn *turn = &g_array_index(analysis->turns, AnalysedTurn, analysis->done);
    evaluate_turn(analysis, &g_array_index(analysis->starts, struct TurnStart, analysis->done++), turn);
    SeatSummary *seat = &analysis->seats[turn->seat];
    seat->decisions += turn->had_choice;
    seat->loss += turn->loss;
    seat->luck += turn->luck;
    return true;
}

void analysis_free(Analysis *analysis)
{
    g_clear_pointer(&analysis->search, search_free);
    g_array_unref(analysis->mainline);
    g_array_unref(analysis->turns);
    g_array_unref(analysis->starts);
    g_free(analysis);
}
