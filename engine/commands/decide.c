#include "engine/commands/decide.h"

#include "engine/formats/record/chain.h"
#include "engine/game/dice.h"

#include <string.h>

/* Every command finishes its checks before it records its first event. */
typedef struct {
    Game *game;
    const Command *command;
    const Digest *secret;
    Millis now;
    GArray *events;
    Fault *fault;
} Decision;

Command command_new(CommandKind kind, const char *player)
{
    Command command = {.kind = kind, .expected_version = NONE, .seat = NONE, .bot = NONE};
    text_copy(command.player, ID_SIZE, player);
    return command;
}

/* A small jump back of the clock is kept out of the log. After a large one the earlier time may be the wrong
 * one, and must not be handed on. */
static Millis event_time(const Game *game, Millis now)
{
    return now < game->updated_at && game->updated_at - now <= SMALL_CLOCK_JUMP ? game->updated_at : now;
}

static void record(Decision *decision, Event *event)
{
    Game *game = decision->game;
    event->seq = game->version + 1;
    event->at = decision->now;
    if (event->type == EVENT_GAME_FINISHED)
        event->secret = *decision->secret;
    event->hash = chain_hash(&game->head, event);
    game_apply(game, event);
    g_array_append_vals(decision->events, event, 1);
}

/* `typed` counts only with manual dice. */
static void record_roll(Decision *decision, Actor by, Dice typed)
{
    const Game *game = decision->game;
    Event event;
    event_begin(&event, EVENT_DICE_ROLLED, game->contest.holder);
    event.by = by;
    event.roll = game->throws;
    bool manual = game->terms.dice_source == DICE_MANUAL;
    event.dice = manual ? typed : dice_roll(game, decision->secret);
    record(decision, &event);
}

static void record_freeing(Decision *decision, Seat seat)
{
    Event event;
    event_begin(&event, EVENT_SEAT_FREED, seat);
    text_copy(event.player, ID_SIZE, decision->command->player);
    record(decision, &event);
}

static void record_plain(Decision *decision, EventType type, Seat seat)
{
    Event event;
    event_begin(&event, type, seat);
    record(decision, &event);
}

static void record_ending(Decision *decision, EndReason reason)
{
    Event event;
    event_begin(&event, EVENT_GAME_FINISHED, NONE);
    event.result.reason = reason;
    event.result.winner = NONE;
    record(decision, &event);
}

static bool follow_rule(Decision *decision)
{
    Event event;
    if (!game_next_by_rule(decision->game, &event))
        return false;
    if (event.type == EVENT_SEAT_TAKEN && event.bot == NONE)
        text_copy(event.entropy, ENTROPY_SIZE, decision->command->entropy);
    if (event.type == EVENT_GAME_STARTED && event.first_seat == NONE)
        event.first_seat = dice_throw_toss(decision->game, decision->secret, &event.toss);
    record(decision, &event);
    return true;
}

static void record_play(Decision *decision, const Play *play, Actor by)
{
    const Contest *contest = &decision->game->contest;
    Event event;
    event_begin(&event, EVENT_MOVED, contest->holder);
    event.by = by;
    for (int i = 0; i < play->count; i++) {
        event.move = play->moves[i];
        record(decision, &event);
        /* A seat that loses its last counter leaves at once, even in the middle of a play. */
        if (contest_beaten_seat(contest) != NONE)
            follow_rule(decision);
    }
}

/* The easy bot stands in for a seat that has timed out; autoplay does what needs no choice. */
static bool act_for_seat(Decision *decision)
{
    const Game *game = decision->game;
    bool standing_in = game->overdue == OVERDUE_STAND_IN;
    if (game->status != GAME_ACTIVE || !(standing_in || game->terms.autoplay))
        return false;
    Actor by = standing_in ? BY_BOT : BY_AUTO;
    if (!game->contest.dice.count) {
        record_roll(decision, by, (Dice){0});
        return true;
    }
    Play play;
    if (standing_in)
        bot_choose(BOT_EASY, &game->contest, NULL, &play);
    else if (!plays_forced(&game->contest, &play))
        return false;
    record_play(decision, &play, by);
    return true;
}

static bool create(Decision *decision)
{
    Event event;
    event_begin(&event, EVENT_GAME_CREATED, NONE);
    event.setup = decision->command->setup;
    event.setup.terms.rules_version = event.setup.terms.variant.ruleset->version;
    if (!require_valid_setup(&event.setup, decision->fault))
        return false;
    record(decision, &event);
    return true;
}

/* A seat meant for this player comes before one that anyone could take. If there is none, any empty
 * seat will do to explain the refusal. */
static Seat best_empty_seat(const Game *game, const Command *command)
{
    Seat best = NONE;
    int best_priority = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const GameSeat *state = &game->seats[seat];
        int priority = 0;
        if (state->status == SEAT_CHALLENGED)
            priority = command->bot == NONE && strcmp(state->player, command->player) == 0 ? 5 : 1;
        else if (state->status == SEAT_INVITE)
            priority = command->invited ? 4 : 2;
        else if (state->status == SEAT_OPEN)
            priority = 3;
        if (priority > best_priority) {
            best = seat;
            best_priority = priority;
        }
    }
    return best;
}

static bool record_seating(Decision *decision, Seat seat)
{
    const Game *game = decision->game;
    const Command *command = decision->command;
    bool for_bot = command->bot != NONE;
    Event event;
    event_begin(&event, EVENT_SEAT_TAKEN, seat);
    event.bot = command->bot;
    text_copy(event.player, ID_SIZE, for_bot ? "" : command->player);
    text_copy(event.entropy, ENTROPY_SIZE, for_bot ? "" : command->entropy);
    bool invited = command->invited || strcmp(command->player, game->terms.creator) == 0;
    if (!require_may_take_seat(game, seat, event.player, invited, decision->fault))
        return false;
    record(decision, &event);
    return true;
}

static bool take_seat(Decision *decision)
{
    const Game *game = decision->game;
    const Command *command = decision->command;
    Fault *fault = decision->fault;
    if (command->bot != NONE && !require_creator(game, command->player, "only_creator_may_seat_bot", fault))
        return false;
    if (game->contest.turn)
        return fail(fault, FAULT_NO_FREE_SEAT, MESSAGE("every_seat_taken"));
    if (game_has_too_many_seat_changes(game))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("too_many_seat_changes"));
    return require_status(game, GAME_WAITING, fault) &&
           record_seating(decision, command->seat == NONE ? best_empty_seat(game, command) : command->seat);
}

static bool accept(Decision *decision)
{
    for (Seat seat = 0; seat < decision->game->contest.rules.seats; seat++)
        if (game_seat_is_kept_for(decision->game, seat, decision->command->player))
            record_seating(decision, seat);
    return true;
}

static bool free_seat(Decision *decision)
{
    const Command *command = decision->command;
    if (!require_may_free_seat(decision->game, command->seat, command->player, decision->fault))
        return false;
    SeatStatus status = decision->game->seats[command->seat].status;
    if (status == SEAT_TAKEN || status == SEAT_CHALLENGED)
        record_freeing(decision, command->seat);
    return true;
}

static bool cancel(Decision *decision)
{
    if (!require_creator(decision->game, decision->command->player, "only_creator_may_cancel",
                         decision->fault) ||
        !require_status(decision->game, GAME_WAITING, decision->fault))
        return false;
    record_ending(decision, END_CANCELLED);
    return true;
}

static bool call_off(Decision *decision)
{
    bool waits = decision->game->status == GAME_WAITING;
    if (!waits && !require_status(decision->game, GAME_ACTIVE, decision->fault))
        return false;
    record_ending(decision, waits ? END_CANCELLED : END_ABANDONED);
    return true;
}

static bool plays_seat(const Decision *decision, Seat seat)
{
    return game_seat_is_held_by(decision->game, seat, decision->command->player) &&
           game_seat_is_playing(decision->game, seat);
}

static bool may_act(Decision *decision, SeatList *seats)
{
    const Command *command = decision->command;
    return require_playing(decision->game, command->player, command->expected_version, seats,
                           decision->fault);
}

static bool may_take_action(Decision *decision, NextAction action)
{
    const Contest *contest = &decision->game->contest;
    SeatList seats;
    if (!may_act(decision, &seats))
        return false;
    if (!plays_seat(decision, contest->holder))
        return fail(decision->fault, FAULT_NOT_YOUR_TURN,
                    MESSAGE("not_your_turn", ARG_TEXT("seat", contest->rules.seat[contest->holder].label)));
    return require_action(decision->game, action, decision->fault);
}

static Actor actor_of(const Command *command)
{
    return command->player[0] ? BY_PLAYER : BY_BOT;
}

static bool roll(Decision *decision)
{
    const Rules *rules = &decision->game->contest.rules;
    Dice typed = decision->command->dice;
    if (!may_take_action(decision, NEXT_ROLL))
        return false;
    bool manual = decision->game->terms.dice_source == DICE_MANUAL;
    if (!manual && typed.count)
        return fail_field(decision->fault, "dice", MESSAGE("dice_are_the_servers"));
    if (manual && !require_typed_dice(rules, typed, &typed, decision->fault))
        return false;
    record_roll(decision, actor_of(decision->command), typed);
    return true;
}

static bool move(Decision *decision)
{
    Play play;
    MoveList unwanted,
        *instead = decision->command->legal_instead ? decision->command->legal_instead : &unwanted;
    if (!require_points_exist(decision->game, &decision->command->moves, decision->fault) ||
        !may_take_action(decision, NEXT_MOVE) ||
        !require_legal_moves(decision->game, &decision->command->moves, &play, instead, decision->fault))
        return false;
    record_play(decision, &play, actor_of(decision->command));
    return true;
}

static bool resign(Decision *decision)
{
    Seat seat = decision->command->seat;
    SeatList seats;
    if (!may_act(decision, &seats))
        return false;
    if (seat == NONE && seats.count > 1)
        return fail_field(decision->fault, "seat",
                          MESSAGE("seat_must_be_named", ARG_INT("seats", seats.count)));
    if (seat == NONE)
        seat = seats.seats[0];
    if (!require_seat_exists(decision->game, seat, decision->fault))
        return false;
    if (!plays_seat(decision, seat))
        return fail(decision->fault, FAULT_FORBIDDEN, MESSAGE("not_your_seat", ARG_INT("seat", seat)));
    record_plain(decision, EVENT_SEAT_LEFT, seat);
    return true;
}

static bool withdraw(Decision *decision)
{
    const Game *game = decision->game;
    const char *player = decision->command->player;
    if (game->status == GAME_WAITING && strcmp(game->terms.creator, player) == 0)
        return cancel(decision);
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        if (game->status == GAME_WAITING && strcmp(game->seats[seat].player, player) == 0)
            record_freeing(decision, seat);
        if (game->status == GAME_ACTIVE && plays_seat(decision, seat))
            record_plain(decision, EVENT_SEAT_LEFT, seat);
        while (follow_rule(decision))
            continue;
    }
    return true;
}

/* The audit knows only the log's deadline, so a timeout is never stamped before it. */
static bool time_out(Decision *decision)
{
    const Game *game = decision->game;
    Millis now = decision->now, deadline = game_deadline(game);
    Millis stamp = decision->command->turn_restarted && deadline != NEVER && deadline > now ? deadline : now;
    if (!require_version(game, decision->command->expected_version, decision->fault) ||
        !require_deadline_passed(game, stamp, decision->fault))
        return false;
    decision->now = stamp;
    record_plain(decision, EVENT_TIMED_OUT, game->contest.holder);
    decision->now = event_time(game, now);
    return true;
}

static bool claim(Decision *decision)
{
    const Contest *contest = &decision->game->contest;
    Fault *fault = decision->fault;
    SeatList seats;
    if (!may_act(decision, &seats))
        return false;
    if (plays_seat(decision, contest->holder))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("claim_on_own_turn"));
    if (!require_claimable(decision->game, fault))
        return false;
    if (decision->now < decision->command->claimable_at) {
        char until[TIMESTAMP_SIZE];
        fault->allowed_at = decision->command->claimable_at;
        timestamp_format(fault->allowed_at, until);
        return fail(fault, FAULT_TOO_EARLY,
                    MESSAGE("claim_too_early", ARG_TEXT("seat", contest->rules.seat[contest->holder].label),
                            ARG_TEXT("until", until)));
    }
    Event event;
    event_begin(&event, EVENT_SEAT_LEFT, contest->holder);
    event.left_because = LEFT_ABSENT;
    record(decision, &event);
    return true;
}

static bool undo(Decision *decision)
{
    Game *game = decision->game;
    const Command *command = decision->command;
    if (!game_seated_since(game, command->player))
        return fail(decision->fault, FAULT_FORBIDDEN, MESSAGE("no_seat_in_game"));
    if (!require_version(game, command->expected_version, decision->fault) ||
        !require_undoable(game, command->last_undoable, decision->fault))
        return false;
    Event event;
    undo_stack_describe_undo(command->last_undoable, &event);
    game->contest = command->last_undoable->before;
    record(decision, &event);
    return true;
}

bool game_decide(Game *game, const Command *command, const Digest *secret, Millis now, GArray *out,
                 Fault *fault)
{
    static bool (*const carry_out[])(Decision *) = {
        [COMMAND_CREATE] = create, [COMMAND_TAKE_SEAT] = take_seat, [COMMAND_FREE_SEAT] = free_seat,
        [COMMAND_CANCEL] = cancel, [COMMAND_ROLL] = roll,           [COMMAND_MOVE] = move,
        [COMMAND_RESIGN] = resign, [COMMAND_WITHDRAW] = withdraw,   [COMMAND_TIME_OUT] = time_out,
        [COMMAND_ACCEPT] = accept, [COMMAND_CLAIM] = claim,         [COMMAND_CALL_OFF] = call_off,
        [COMMAND_UNDO] = undo,
    };
    Decision decision = {game, command, secret, event_time(game, now), out, fault};
    fault->version = game->version;
    if (!carry_out[command->kind](&decision))
        return false;
    while (follow_rule(&decision) || act_for_seat(&decision))
        continue;
    return true;
}
