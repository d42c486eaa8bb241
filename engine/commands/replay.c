#include "engine/commands/replay.h"

#include "engine/formats/record/event_json.h"
#include "engine/game/dice.h"
#include "engine/game/requirements.h"

static bool refuse(Fault *fault, const char *why)
{
    return fail(fault, FAULT_INVALID_ARCHIVE, "%s", why);
}

/* The rule does not give entropy, the throw for who begins or the secret, so those are copied from `event`
 * into `expected`. All else must match. */
static bool follows_rule(const Game *game, const Event *event, Event *expected, Fault *fault)
{
    if (event->type != expected->type)
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected %s, which follows by rule, but found %s.",
                    EVENT_NAMES[expected->type], EVENT_NAMES[event->type]);
    if (event->type == EVENT_SEAT_TAKEN && expected->bot == NONE)
        text_copy(expected->entropy, ENTROPY_SIZE, event->entropy);
    if (event->type == EVENT_GAME_FINISHED)
        expected->secret = event->secret;
    if (event->type == EVENT_GAME_STARTED && expected->first_seat == NONE) {
        expected->toss = event->toss;
        expected->first_seat = dice_toss_winner(&game->contest.rules, &event->toss);
        if (expected->first_seat == NONE)
            return refuse(fault,
                          "Expected every seat to throw for who begins, then those tied, until one leads.");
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
            return refuse(fault, "Expected either a player, or a bot without entropy.");
        /* Invite codes are not in the log. */
        return require_may_take_seat(game, event->seat, event->player, true, fault);
    }
    if (event->type == EVENT_SEAT_FREED) {
        SeatStatus status = game->seats[event->seat].status;
        return require_may_free_seat(game, event->seat, event->player, fault) &&
               (status == SEAT_TAKEN || status == SEAT_CHALLENGED ||
                refuse(fault, "That seat is already empty."));
    }
    if (event->type != EVENT_GAME_FINISHED)
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected the empty seats to be taken, but found %s.",
                    EVENT_NAMES[event->type]);
    return ends_without_result(event, END_CANCELLED, fault);
}

/* A bot's move need only be legal, so that no audit depends on how a bot thinks. */
static bool allows_actor(const Game *game, const Event *event, Fault *fault)
{
    Play only;
    if (event->by == BY_AUTO && !game->terms.autoplay)
        return refuse(fault, "This is marked as autoplayed, but the game has no autoplay.");
    if (event->by == BY_AUTO)
        return event->type == EVENT_DICE_ROLLED || plays_forced(&game->contest, &only) ||
               refuse(fault, "This move was autoplayed, but it was not forced: the seat had a choice.");
    Event expected = *event;
    expected.by =
        game->seats[event->seat].bot != NONE || game->overdue == OVERDUE_STAND_IN ? BY_BOT : BY_PLAYER;
    return event_matches(event, &expected, fault);
}

static bool allows_roll(const Game *game, const Event *event, Fault *fault)
{
    const Rules *rules = &game->contest.rules;
    if (!require_step(game, NEXT_ROLL, fault))
        return false;
    if (!dice_could_be_thrown(rules, event->dice))
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected %d dice, each from 1 to %d%s.", rules->dice,
                    rules->faces, rules->fixed_die ? ", with the fixed die last" : "");
    Event expected = *event;
    expected.roll = game->throws;
    return event_matches(event, &expected, fault) && allows_actor(game, event, fault);
}

static bool allows_move(const Game *game, const Event *event, Fault *fault)
{
    Play play;
    if (!require_step(game, NEXT_MOVE, fault))
        return false;
    if (!require_legal_moves(game, &(AskedMoves){1, {event->move}}, &play, &(MoveList){0}, fault))
        return fail_because(fault, FAULT_INVALID_ARCHIVE, "Expected a legal move. ");
    Event expected = *event;
    expected.move = play.moves[0];
    return event_matches(event, &expected, fault) && allows_actor(game, event, fault);
}

/* How long the others waited is the server's word. */
static bool allows_absence(const Game *game, const Event *event, Fault *fault)
{
    if (event->seat != game->contest.holder)
        return refuse(fault, "The seat is put out as absent, but it is not the one to act.");
    return require_claimable(game, fault) ||
           fail_because(fault, FAULT_INVALID_ARCHIVE, "The seat cannot be put out as absent. ");
}

static bool allows_undo(const Game *game, const Trail *trail, const Event *event, Fault *fault)
{
    if (!require_undoable(game, trail_last(trail), fault))
        return false;
    Event expected;
    trail_describe_undo(trail_last(trail), &expected);
    return event_matches(event, &expected, fault);
}

static bool allows_resignation(const Game *game, const Event *event, Fault *fault)
{
    if (event->left_because == LEFT_NO_COUNTERS)
        return refuse(fault, "The seat is put out, but has not just lost its last counter.");
    if (event->left_because != LEFT_RESIGNED)
        return refuse(fault, "The seat leaves on time, but no timeout has forfeited it.");
    return (event->seat < game->contest.rules.seats && game_seat_is_playing(game, event->seat) &&
            game->seats[event->seat].bot == NONE) ||
           refuse(fault, "Only a person who is still playing can resign.");
}

static bool allows_in_play(const Game *game, const Trail *trail, const Event *event, Fault *fault)
{
    const Contest *contest = &game->contest;
    if (event->type == EVENT_SEAT_LEFT)
        return (event->left_because == LEFT_ABSENT ? allows_absence : allows_resignation)(game, event, fault);
    if (event->type == EVENT_TAKEN_BACK)
        return allows_undo(game, trail, event, fault);
    /* That the players consented is the server's word. */
    if (event->type == EVENT_GAME_FINISHED && event->result.reason == END_ABANDONED)
        return ends_without_result(event, END_ABANDONED, fault);
    const char *step = contest->dice.count ? "move" : "roll";
    if (event->type != EVENT_DICE_ROLLED && event->type != EVENT_MOVED && event->type != EVENT_TIMED_OUT)
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected seat %d to %s, but found %s.", contest->holder,
                    step, EVENT_NAMES[event->type]);
    if (event->seat != contest->holder)
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected seat %d to %s, but seat %d acts out of turn.",
                    contest->holder, step, event->seat);
    if (event->type == EVENT_TIMED_OUT)
        return require_deadline_passed(game, event->at, fault) ||
               fail_because(fault, FAULT_INVALID_ARCHIVE, "The timeout is early. ");
    return event->type == EVENT_MOVED ? allows_move(game, event, fault) : allows_roll(game, event, fault);
}

static bool allows(const Game *game, const Trail *trail, const Event *event, Fault *fault)
{
    Event expected;
    if (event->seq != game->version + 1)
        return fail(fault, FAULT_INVALID_ARCHIVE,
                    "Expected seq %d, but found %d: an event is missing, repeated or out of order.",
                    game->version + 1, event->seq);
    if (!game->version)
        return event->type == EVENT_GAME_CREATED ? require_valid_setup(&event->setup, fault)
                                                 : refuse(fault, "Expected game_created first.");
    if (game->status == GAME_FINISHED)
        return fail(fault, FAULT_INVALID_ARCHIVE, "Expected nothing after the game's end, but found %s.",
                    EVENT_NAMES[event->type]);
    if (game_next_by_rule(game, &expected))
        return follows_rule(game, event, &expected, fault);
    return game->status == GAME_WAITING ? allows_before_start(game, event, fault)
                                        : allows_in_play(game, trail, event, fault);
}

bool replay_next(Game *game, Trail *trail, const Event *event, Fault *fault)
{
    if (!allows(game, trail, event, fault)) {
        fault->seq = game->version + 1;
        fault->code = FAULT_INVALID_ARCHIVE;
        return false;
    }
    if (event->type == EVENT_TAKEN_BACK)
        game->contest = trail_last(trail)->before;
    trail_follow(trail, game, event);
    game_apply(game, event);
    return true;
}
