#include "engine/rules/contest.h"

#include <string.h>

static void hand_over(Contest *contest, Seat seat)
{
    contest->holder = seat;
    contest->handovers++;
}

void contest_start(Contest *contest, const Rules *rules, const Position *position, Seat first_seat)
{
    *contest =
        (Contest){.rules = *rules, .position = *position, .turn = 1, .roller = first_seat, .winner = NONE};
    hand_over(contest, first_seat);
}

bool contest_has_left(const Contest *contest, Seat seat)
{
    for (int i = 0; i < contest->leavers.count; i++)
        if (contest->leavers.seats[i] == seat)
            return true;
    return false;
}

static Seat playing_after(const Contest *contest, Seat seat)
{
    do
        seat = seat_after(&contest->rules, seat);
    while (contest_has_left(contest, seat));
    return seat;
}

static void give_roll_to_next_seat(Contest *contest)
{
    contest->roller = playing_after(contest, contest->roller);
    hand_over(contest, contest->roller);
}

static void end_turn(Contest *contest)
{
    contest->dice = (Dice){0};
    contest->turn++;
    give_roll_to_next_seat(contest);
}

Seat contest_receiver(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    if (!rules->passes_dice)
        return NONE;
    for (Seat seat = seat_after(rules, contest->holder); seat != contest->roller;
         seat = seat_after(rules, seat))
        if (moves_exist(rules, &contest->position, seat, contest->dice))
            return seat;
    return NONE;
}

NextStep contest_next(const Contest *contest)
{
    if (contest->winner != NONE || contest->turn > TURN_LIMIT)
        return NEXT_FINISH;
    if (!contest->dice.count)
        return NEXT_ROLL;
    if (moves_exist(&contest->rules, &contest->position, contest->holder, contest->dice))
        return NEXT_MOVE;
    return contest_receiver(contest) == NONE ? NEXT_LAPSE : NEXT_PASS;
}

void contest_roll(Contest *contest, Dice dice)
{
    contest->dice = dice;
}

void contest_move(Contest *contest, Move move)
{
    move_make(&contest->position, contest->holder, &contest->dice, move);
    if (position_has_won(&contest->rules, &contest->position, contest->holder))
        contest->winner = contest->holder;
    else if (!contest->dice.count)
        end_turn(contest);
}

void contest_pass(Contest *contest, Seat receiver)
{
    hand_over(contest, receiver);
}

void contest_lapse(Contest *contest)
{
    end_turn(contest);
}

void contest_leave(Contest *contest, Seat seat)
{
    memset(contest->position.counters[seat], 0, OFF); /* what is off stays off */
    position_check_opening(&contest->position);
    contest->leavers.seats[contest->leavers.count++] = (uint8_t)seat;
    if (contest->leavers.count == contest->rules.seats - 1)
        contest->winner = playing_after(contest, seat);
    else if (seat == contest->holder && !contest->dice.count)
        give_roll_to_next_seat(contest);
}

/* An insertion that passes no equal, so ties stay in turn order. */
static void rank_playing_seat(const Contest *contest, SeatList *ranking, Seat seat)
{
    const Rules *rules = &contest->rules;
    int place = ranking->count++;
    for (; rules->goal == GOAL_REACH_END && place > 1; place--) {
        Seat ahead = ranking->seats[place - 1];
        if (position_distance_left(rules, &contest->position, ahead) <=
            position_distance_left(rules, &contest->position, seat))
            break;
        ranking->seats[place] = (uint8_t)ahead;
    }
    ranking->seats[place] = (uint8_t)seat;
}

Result contest_result(const Contest *contest)
{
    Result result = {.reason = END_TURN_LIMIT, .winner = contest->winner};
    if (result.winner == NONE)
        return result;
    if (!position_has_won(&contest->rules, &contest->position, result.winner))
        result.reason = END_LAST_SEAT;
    else
        result.reason = contest->rules.goal == GOAL_PAIRS ? END_PAIRS : END_BORNE_OFF;
    Seat seat = result.winner;
    do {
        rank_playing_seat(contest, &result.ranking, seat);
        seat = playing_after(contest, seat);
    } while (seat != result.winner);
    for (int i = contest->leavers.count - 1; i >= 0; i--)
        result.ranking.seats[result.ranking.count++] = contest->leavers.seats[i];
    return result;
}
