#include "engine/game/refusals.h"

static const char *closing_rule(const Rules *rules)
{
    if (rules->piles)
        return "move_pile_already_down";
    if (rules->stack_limit)
        return "move_closed_by_pair";
    if (rules->capture == CAPTURE_NONE)
        return "move_closed_by_any_rival";
    return rules->capture == CAPTURE_SINGLE ? "move_closed_by_two" : "move_closed_by_even_stack";
}

static const char *travel_rule(const Rules *rules, Move move)
{
    if (move.from == off_point(rules))
        return "move_from_off";
    return rules->going_off == OFF_BY_NUMBER ? "move_needs_exact_die" : "move_counter_stays";
}

static const char *message_id(const Rules *rules, MoveVerdict verdict, Move move)
{
    switch (verdict) {
    case MOVE_NO_SUCH_DIE:
        return "move_no_such_die";
    case MOVE_NO_COUNTER:
        return move.from == HAND ? "move_hand_empty" : "move_no_counter";
    case MOVE_MUST_ENTER:
        return rules->piles ? "move_must_lower_piles" : "move_must_enter";
    case MOVE_OPENING:
        return "move_during_opening";
    case MOVE_POINT_CLOSED:
        return closing_rule(rules);
    case MOVE_MUST_CAPTURE:
        return "move_must_capture";
    case MOVE_NOT_ALL_HOME:
        return rules->waits_for_all ? "move_not_everyone_home" : "move_not_all_home";
    case MOVE_NOT_REARMOST:
        return "move_not_rearmost";
    case MOVE_CANNOT_MOVE:
        return travel_rule(rules, move);
    case MOVE_NO_DOUBLING:
        return "move_no_doubling";
    case MOVE_MUST_PLAY_MORE:
        return rules->failing ? "move_must_play_whole_throw" : "move_must_play_most_pips";
    default:
        return "move_turn_over";
    }
}

bool refuse_move(const Contest *contest, MoveVerdict verdict, Move move, Fault *fault)
{
    const Rules *rules = &contest->rules;
    Seat seat = contest->holder;
    int home_end = point_of_step(rules, seat, rules->track_length);
    int home_start = point_of_step(rules, seat, rules->track_length - MAX(rules->home_length - 1, 0));
    return fail(fault, FAULT_ILLEGAL_MOVE,
                MESSAGE(message_id(rules, verdict, move), ARG_TEXT("seat", rules->seat[seat].label),
                        ARG_INT("die", move.die), ARG_INT("from", move.from), ARG_INT("to", move.to),
                        ARG_INT("step", step_of_point(rules, seat, move.from)),
                        ARG_INT("home_from", MIN(home_start, home_end)),
                        ARG_INT("home_to", MAX(home_start, home_end)),
                        ARG_INT("single_until", rules->single_until)));
}
