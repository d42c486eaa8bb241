#include "engine/commands/replay.h"

#include "engine/formats/record/event_json.h"
#include "engine/game/dice.h"
#include "engine/game/requirements.h"

static bool refuse(Fault *fault, Message why)
{
    return fail(fault, FAULT_INVALID_ARCHIVE, why);
}

/* The rule does not give entropy, the throw for who begins or the secret, so those are copied from `event`
 * into `expected`. All else must match. */
static bool follows_rule(const Game *game, const Event *event, Event *expected, Fault *fault)
{
    if (event->type != expected->type)
        return refuse(fault,
                      MESSAGE("replay_expected_by_rule", ARG_TEXT("expected", EVENT_NAMES[expected->type]),
                              ARG_TEXT("found", EVENT_NAMES[event->type])));
    if (event->type == EVENT_SEAT_TAKEN && expected->bot == NONE)
        text_copy(expected->entropy, ENTROPY_SIZE, event->entropy);
    if (event->type == EVENT_GAME_FINISHED)
        expected->secret = event->secret;
    if (event->type == EVENT_GAME_STARTED && expected->first_seat == NONE) {
        expected->toss = event->toss;
        expected->first_seat = dice_toss_winner(&game->contest.rules, &event->toss);
        if (expected->first_seat == NONE)
            return refuse(fault, MESSAGE("replay_bad_toss"));
    }
    return event_matches(event, expected, fault);
}

static bool ends_without_result(const Event *event, EndReason reason, Fault *fault)
{
    Event expected = *event;
    expected.result = (Result){.reason = reason, .winner = NONE};
    return event_matches(event, &expected, fault);
}

static bool allows_before_start(const Game *game, const Event *event, Fault *fault)
{
    if (event->type == EVENT_SEAT_TAKEN) {
        if ((event->bot == NONE) == !event->player[0] || (event->bot != NONE && event->entropy[0]))
            return refuse(fault, MESSAGE("replay_player_or_bot"));
        /* Invite codes are not in the log. */
        return require_may_take_seat(game, event->seat, event->player, true, fault);
    }
    if (event->type == EVENT_SEAT_FREED) {
        SeatStatus status = game->seats[event->seat].status;
        return require_may_free_seat(game, event->seat, event->player, fault) &&
               (status == SEAT_TAKEN || status == SEAT_CHALLENGED ||
                refuse(fault, MESSAGE("replay_seat_already_empty")));
    }
    if (event->type != EVENT_GAME_FINISHED)
        return refuse(fault, MESSAGE("replay_expected_seating", ARG_TEXT("found", EVENT_NAMES[event->type])));
    return ends_without_result(event, END_CANCELLED, fault);
}

/* A bot's move need only be legal, so that no audit depends on how a bot thinks. */
static bool allows_actor(const Game *game, const Event *event, Fault *fault)
{
    Play only;
    if (event->by == BY_AUTO && !game->terms.autoplay)
        return refuse(fault, MESSAGE("replay_no_autoplay"));
    if (event->by == BY_AUTO)
        return event->type == EVENT_DICE_ROLLED || plays_forced(&game->contest, &only) ||
               refuse(fault, MESSAGE("replay_move_not_forced"));
    Event expected = *event;
    expected.by =
        game->seats[event->seat].bot != NONE || game->overdue == OVERDUE_STAND_IN ? BY_BOT : BY_PLAYER;
    return event_matches(event, &expected, fault);
}

static bool allows_roll(const Game *game, const Event *event, Fault *fault)
{
    const Rules *rules = &game->contest.rules;
    if (!require_action(game, NEXT_ROLL, fault))
        return false;
    if (!dice_could_be_thrown(rules, event->dice))
        return refuse(fault, MESSAGE(rules->fixed_die ? "replay_bad_dice_with_fixed_die" : "replay_bad_dice",
                                     ARG_INT("dice", rules->dice), ARG_INT("faces", rules->faces)));
    Event expected = *event;
    expected.roll = game->throws;
    return event_matches(event, &expected, fault) && allows_actor(game, event, fault);
}

static bool allows_move(const Game *game, const Event *event, Fault *fault)
{
    Play play;
    if (!require_action(game, NEXT_MOVE, fault))
        return false;
    if (!require_legal_moves(game, &(AskedMoves){1, {event->move}}, &play, &(MoveList){0}, fault))
        return fail_because(fault, FAULT_INVALID_ARCHIVE, MESSAGE("replay_illegal_move"));
    Event expected = *event;
    expected.move = play.moves[0];
    return event_matches(event, &expected, fault) && allows_actor(game, event, fault);
}

/* How long the others waited is the server's word. */
static bool allows_absence(const Game *game, const Event *event, Fault *fault)
{
    if (event->seat != game->contest.holder)
        return refuse(fault, MESSAGE("replay_absent_out_of_turn"));
    return require_claimable(game, fault) ||
           fail_because(fault, FAULT_INVALID_ARCHIVE, MESSAGE("replay_not_claimable"));
}

static bool allows_undo(const Game *game, const GArray *undo_stack, const Event *event, Fault *fault)
{
    if (!require_undoable(game, undo_stack_last(undo_stack), fault))
        return false;
    Event expected;
    undo_stack_describe_undo(undo_stack_last(undo_stack), &expected);
    return event_matches(event, &expected, fault);
}

static bool allows_resignation(const Game *game, const Event *event, Fault *fault)
{
    if (event->left_because == LEFT_NO_COUNTERS)
        return refuse(fault, MESSAGE("replay_still_has_counters"));
    if (event->left_because != LEFT_RESIGNED)
        return refuse(fault, MESSAGE("replay_no_forfeit"));
    return (event->seat < game->contest.rules.seats && game_seat_is_playing(game, event->seat) &&
            game->seats[event->seat].bot == NONE) ||
           refuse(fault, MESSAGE("replay_cannot_resign"));
}

static bool allows_in_play(const Game *game, const GArray *undo_stack, const Event *event, Fault *fault)
{
    const Contest *contest = &game->contest;
    if (event->type == EVENT_SEAT_LEFT)
        return (event->left_because == LEFT_ABSENT ? allows_absence : allows_resignation)(game, event, fault);
    if (event->type == EVENT_TAKEN_BACK)
        return allows_undo(game, undo_stack, event, fault);
    /* That the players consented is the server's word. */
    if (event->type == EVENT_GAME_FINISHED && event->result.reason == END_ABANDONED)
        return ends_without_result(event, END_ABANDONED, fault);
    bool rolled = contest->dice.count;
    if (event->type != EVENT_DICE_ROLLED && event->type != EVENT_MOVED && event->type != EVENT_TIMED_OUT)
        return refuse(fault,
                      MESSAGE(rolled ? "replay_expected_move" : "replay_expected_roll",
                              ARG_INT("seat", contest->holder), ARG_TEXT("found", EVENT_NAMES[event->type])));
    if (event->seat != contest->holder)
        return refuse(fault, MESSAGE(rolled ? "replay_move_out_of_turn" : "replay_roll_out_of_turn",
                                     ARG_INT("seat", contest->holder), ARG_INT("found", event->seat)));
    if (event->type == EVENT_TIMED_OUT)
        return require_deadline_passed(game, event->at, fault) ||
               fail_because(fault, FAULT_INVALID_ARCHIVE, MESSAGE("replay_timeout_early"));
    return event->type == EVENT_MOVED ? allows_move(game, event, fault) : allows_roll(game, event, fault);
}

static bool allows(const Game *game, const GArray *undo_stack, const Event *event, Fault *fault)
{
    Event expected;
    if (event->seq != game->version + 1)
        return refuse(fault, MESSAGE("replay_wrong_seq", ARG_INT("expected", game->version + 1),
                                     ARG_INT("found", event->seq)));
    if (!game->version)
        return event->type == EVENT_GAME_CREATED ? require_valid_setup(&event->setup, fault)
                                                 : refuse(fault, MESSAGE("replay_expected_creation"));
    if (game->status == GAME_FINISHED)
        return refuse(fault, MESSAGE("replay_event_after_end", ARG_TEXT("found", EVENT_NAMES[event->type])));
    if (game_next_by_rule(game, &expected))
        return follows_rule(game, event, &expected, fault);
    return game->status == GAME_WAITING ? allows_before_start(game, event, fault)
                                        : allows_in_play(game, undo_stack, event, fault);
}

bool replay_next(Game *game, GArray *undo_stack, const Event *event, Fault *fault)
{
    if (!allows(game, undo_stack, event, fault)) {
        fault->seq = game->version + 1;
        fault->code = FAULT_INVALID_ARCHIVE;
        return false;
    }
    if (event->type == EVENT_TAKEN_BACK)
        game->contest = undo_stack_last(undo_stack)->before;
    undo_stack_follow(undo_stack, game, event);
    game_apply(game, event);
    return true;
}
