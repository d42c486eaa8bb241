#include "engine/game/requirements.h"

#include <string.h>

const char *const MOVE_VERDICT_NAMES[] = {
    "legal",        "no_such_die",  "no_counter",   "must_enter",  "opening",   "point_closed",
    "must_capture", "not_all_home", "not_rearmost", "cannot_move", "turn_over", NULL,
};

static bool suits_manual_dice(const Setup *setup, Fault *fault)
{
    if (setup->terms.autoplay)
        return fail_field(fault, "autoplay", "must be false with manual dice, which the server cannot roll.");
    if (setup->terms.turn_seconds != NONE)
        return fail_field(fault, "turn_seconds", "must be null with manual dice.");
    for (Seat seat = 0; seat < setup->offers.count; seat++)
        if (setup->offers.seats[seat].kind == OFFER_BOT)
            return fail_field(fault, "seats", "cannot include a bot with manual dice.");
    return true;
}

bool require_valid_setup(const Setup *setup, Fault *fault)
{
    const Terms *terms = &setup->terms;
    const char *ruleset = terms->variant.ruleset->id;
    Rules rules = variant_rules(&terms->variant);
    char why[128];
    if (setup->terms.rules_version != RULES_VERSION)
        return fail_field(fault, "rules_version", "is %d, but this Tablas knows only version %d; upgrade it.",
                          setup->terms.rules_version, RULES_VERSION);
    if (setup->offers.count != rules.seats)
        return fail_field(fault, "seats", "must list %d seats for %s.", rules.seats, ruleset);
    if (terms->first_seat >= rules.seats)
        return fail_field(fault, "first_seat", "must be from 0 to %d in %s.", rules.seats - 1, ruleset);
    if (setup->position.seats && !position_could_stand(&rules, &setup->position, why, sizeof why))
        return fail_field(fault, "position", "%s.", why);
    if (terms->commitment.present != (terms->dice_source == DICE_SERVER))
        return fail_field(fault, "commitment", "must be given with server dice, and null with manual dice.");
    return terms->dice_source == DICE_SERVER || suits_manual_dice(setup, fault);
}

bool require_version(const Game *game, int expected, Fault *fault)
{
    return expected == NONE || expected == game->version ||
           fail(fault, FAULT_STALE_VERSION, "The game is at version %d, not %d. Fetch it and decide again.",
                game->version, expected);
}

bool require_status(const Game *game, GameStatus needed, Fault *fault)
{
    static const char *const state[] = {
        [GAME_WAITING] = "The game has not started. It does when every seat is taken.",
        [GAME_ACTIVE] = "The game has already started. To leave it now, resign.",
        [GAME_FINISHED] = "The game is over. Start a new one to play again.",
    };
    return game->status == needed ||
           fail(fault, needed == GAME_ACTIVE ? FAULT_GAME_NOT_ACTIVE : FAULT_GAME_NOT_WAITING, "%s",
                state[game->status]);
}

bool require_seat_exists(const Game *game, Seat seat, Fault *fault)
{
    int seats = game->contest.rules.seats;
    return (seat >= 0 && seat < seats) || fail_field(fault, "seat", "must be from 0 to %d.", seats - 1);
}

static const char *holder_label(const Game *game)
{
    return game->contest.rules.seat[game->contest.holder].label;
}

bool require_step(const Game *game, NextStep step, Fault *fault)
{
    if (!require_status(game, GAME_ACTIVE, fault))
        return false;
    bool rolled = game->contest.dice.count > 0;
    if (step == NEXT_ROLL && rolled)
        return fail(fault, FAULT_MUST_MOVE, "%s has dice to play: move, do not roll.", holder_label(game));
    if (step == NEXT_MOVE && !rolled)
        return fail(fault, FAULT_MUST_ROLL, "%s has no dice to play yet: roll first.", holder_label(game));
    return true;
}

static bool explain(const Game *game, MoveVerdict verdict, Move move, Fault *fault)
{
    const char *who = holder_label(game);
    const FaultCode code = FAULT_ILLEGAL_MOVE;
    switch (verdict) {
    case MOVE_NO_SUCH_DIE:
        return fail(fault, code, "%s has no %d to play. Use one of the remaining dice.", who, move.die);
    case MOVE_NO_COUNTER:
        if (move.from == HAND)
            return fail(fault, code, "%s has no counter in hand. Move one on the board.", who);
        return fail(fault, code, "%s has no counter on point %d.", who, move.from);
    case MOVE_MUST_ENTER:
        return fail(fault, code, "%s has a counter in hand, and must enter it before moving any other.", who);
    case MOVE_OPENING:
        return fail(fault, code, "No counter moves on until every hand is empty. Enter one from the hand.");
    case MOVE_POINT_CLOSED:
        return fail(fault, code, "Point %d is closed to %s by the counters that stand there.", move.to, who);
    case MOVE_MUST_CAPTURE:
        return fail(fault, code, "%s can capture with one of these dice, and so has to.", who);
    case MOVE_NOT_ALL_HOME:
        return fail(fault, code, "%s cannot bear off until all its counters are home.", who);
    case MOVE_NOT_REARMOST:
        return fail(fault, code,
                    "A %d is more than that counter needs, so it may bear off only the rearmost.", move.die);
    case MOVE_CANNOT_MOVE:
        return fail(fault, code, "%s",
                    move.from == OFF ? "A counter that is off stays off."
                                     : "In this game a counter stays where it entered. Enter another.");
    default:
        return fail(fault, code, "%s has already played all that it can. Leave this move out.", who);
    }
}

AskedMoves asked_moves_of(const Play *play)
{
    AskedMoves asked = {play->count};
    memcpy(asked.moves, play->moves, sizeof play->moves);
    return asked;
}

bool require_legal_moves(const Game *game, const AskedMoves *asked, Play *out, Fault *fault)
{
    const Contest *contest = &game->contest;
    *out = play_begin(contest);
    for (int i = 0; i < asked->count; i++) {
        Move move = asked->moves[i];
        MoveVerdict verdict = move_judge(&contest->rules, &out->position, contest->holder, out->dice, &move);
        if (verdict != MOVE_LEGAL) {
            play_continuations(contest, out, &fault->illegal.instead);
            fault->illegal.index = i;
            fault->illegal.reason = fault->illegal.instead.count ? verdict : MOVE_TURN_OVER;
            return explain(game, fault->illegal.reason, move, fault);
        }
        play_extend(contest, out, move);
    }
    return true;
}

bool require_may_take_seat(const Game *game, Seat seat, const char *player, bool invited, Fault *fault)
{
    if (!require_seat_exists(game, seat, fault))
        return false;
    const GameSeat *state = &game->seats[seat];
    if (!*player && game->terms.dice_source == DICE_MANUAL)
        return fail_field(fault, "bot", "cannot play with manual dice.");
    if (state->status == SEAT_TAKEN)
        return fail(fault, FAULT_NO_FREE_SEAT, "Seat %d is taken. Choose another, or leave `seat` out.",
                    seat);
    if (state->status == SEAT_CHALLENGED && !*player)
        return fail(fault, FAULT_NO_FREE_SEAT, "Seat %d is kept for a challenged player. Free it first.",
                    seat);
    if (state->status == SEAT_CHALLENGED && strcmp(state->player, player) != 0)
        return fail(fault, FAULT_FORBIDDEN, "Seat %d is kept for the player who was challenged.", seat);
    if (state->status == SEAT_INVITE && !invited)
        return fail(fault, FAULT_FORBIDDEN, "Seat %d needs the invite code. Ask the game's creator.", seat);
    return true;
}

bool require_may_free_seat(const Game *game, Seat seat, const char *player, Fault *fault)
{
    return require_seat_exists(game, seat, fault) &&
           (strcmp(game->seats[seat].player, player) == 0 ||
            require_creator(game, player, "free someone else's seat", fault)) &&
           require_status(game, GAME_WAITING, fault);
}

bool require_creator(const Game *game, const char *player, const char *deed, Fault *fault)
{
    return strcmp(game->terms.creator, player) == 0 ||
           fail(fault, FAULT_FORBIDDEN, "Only the game's creator may %s.", deed);
}

bool require_deadline_passed(const Game *game, Millis now, Fault *fault)
{
    Millis deadline = game_deadline(game);
    if (deadline == NEVER || game->overdue != OVERDUE_NOT)
        return fail(fault, FAULT_FORBIDDEN, "No clock is running.");
    if (now >= deadline)
        return true;
    char until[TIMESTAMP_SIZE];
    timestamp_format(deadline, until);
    return fail(fault, FAULT_FORBIDDEN, "%s has until %s to play.", holder_label(game), until);
}
