#include "engine/game/refusals.h"

static const FaultCode ILLEGAL = FAULT_ILLEGAL_MOVE;

static const char *closing_rule(const Rules *rules)
{
    if (rules->stack_limit)
        return "a pair closes its point to both players";
    if (rules->capture == CAPTURE_NONE)
        return "nothing is captured in this game, so any rival counter closes its point";
    if (rules->capture == CAPTURE_SINGLE)
        return "two or more rival counters close a point, and only a lone one can be captured";
    return "an even number of rival counters closes a point, and an odd number can be captured";
}

static bool refuse_going_off(const Rules *rules, Seat seat, Fault *fault)
{
    int one = point_of_step(rules, seat, rules->track_length - rules->home_length + 1);
    int other = point_of_step(rules, seat, rules->track_length);
    return fail(fault, ILLEGAL, "%s cannot bear off until all its counters are home, on points %d to %d%s.",
                rules->seat[seat].label, one < other ? one : other, one < other ? other : one,
                rules->waits_for_all ? ", and every other seat's are home too" : "");
}

static bool refuse_travel(const Rules *rules, Seat seat, Move move, Fault *fault)
{
    if (move.from == off_point(rules))
        return fail(fault, ILLEGAL, "A counter that is off stays off.");
    if (rules->going_off == OFF_BY_NUMBER)
        return fail(fault, ILLEGAL, "Counters do not travel in this game: only a %d bears off from point %d.",
                    step_of_point(rules, seat, move.from), move.from);
    return fail(fault, ILLEGAL, "In this game a counter stays where it entered. Enter another.");
}

bool refuse_move(const Contest *contest, MoveVerdict verdict, Move move, Fault *fault)
{
    const Rules *rules = &contest->rules;
    const char *who = rules->seat[contest->holder].label;
    switch (verdict) {
    case MOVE_NO_SUCH_DIE:
        return fail(fault, ILLEGAL, "%s has no %d to play. Use one of the remaining dice.", who, move.die);
    case MOVE_NO_COUNTER:
        if (move.from == HAND)
            return fail(fault, ILLEGAL, "%s has no counter in hand. Move one on the board.", who);
        return fail(fault, ILLEGAL, "%s has no counter on point %d.", who, move.from);
    case MOVE_MUST_ENTER:
        if (rules->piles)
            return fail(fault, ILLEGAL, "%s must lower every pile before it bears off any counter.", who);
        return fail(fault, ILLEGAL, "%s has a counter in hand, and must enter it before moving any other.",
                    who);
    case MOVE_OPENING:
        return fail(fault, ILLEGAL,
                    "No counter moves on until every hand is empty. Enter one from the hand.");
    case MOVE_POINT_CLOSED:
        if (rules->piles)
            return fail(fault, ILLEGAL, "The pile on point %d is already down. Each is lowered once.",
                        move.to);
        return fail(fault, ILLEGAL, "Point %d is closed to %s: %s.", move.to, who, closing_rule(rules));
    case MOVE_MUST_CAPTURE:
        return fail(fault, ILLEGAL, "%s can capture with one of these dice, and so has to.", who);
    case MOVE_NOT_ALL_HOME:
        return refuse_going_off(rules, contest->holder, fault);
    case MOVE_NOT_REARMOST:
        return fail(fault, ILLEGAL,
                    "A %d is more than that counter needs, so it may bear off only the rearmost.", move.die);
    case MOVE_CANNOT_MOVE:
        return refuse_travel(rules, contest->holder, move, fault);
    case MOVE_NO_DOUBLING:
        return fail(
            fault, ILLEGAL,
            "%s already stands on point %d, and may not put two counters together on the first %d points "
            "of its way.",
            who, move.to, rules->single_until);
    case MOVE_MUST_PLAY_MORE:
        return fail(
            fault, ILLEGAL,
            "%s has to play %s, and after that move it could not. Try another counter, or another die "
            "first.",
            who, rules->failing ? "its whole throw" : "as many pips as it can");
    default:
        return fail(fault, ILLEGAL, "%s has already played all that it can. Leave this move out.", who);
    }
}
