#include "engine/game/requirements.h"

#include "engine/game/dice.h"
#include "engine/game/refusals.h"

#include <string.h>

const char *const MOVE_VERDICT_NAMES[] = {
    "legal",        "no_such_die",  "no_counter",     "must_enter",   "opening",
    "point_closed", "must_capture", "not_all_home",   "not_rearmost", "cannot_move",
    "turn_over",    "no_doubling",  "must_play_more", NULL,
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
    int latest = terms->variant.ruleset->version;
    char why[192];
    if (terms->rules_version < 1 || terms->rules_version > latest)
        return fail_field(fault, "rules_version",
                          "is %d, but this Tablas knows only %sversion %d; upgrade it.", terms->rules_version,
                          latest > 1 ? "up to " : "", latest);
    Rules rules = variant_rules_at(&terms->variant, terms->rules_version);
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

bool require_playing(const Game *game, const char *player, int expected_version, SeatList *out, Fault *fault)
{
    *out = (SeatList){0};
    if (!game_seated_since(game, player))
        return fail(fault, FAULT_FORBIDDEN, "You have no seat in this game.");
    if (!require_version(game, expected_version, fault) || !require_status(game, GAME_ACTIVE, fault))
        return false;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game_seat_is_held_by(game, seat, player) && game_seat_is_playing(game, seat))
            out->seats[out->count++] = (uint8_t)seat;
    return out->count || fail(fault, FAULT_FORBIDDEN, "You have left this game, and can only watch it.");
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

bool require_typed_dice(const Rules *rules, Dice typed, Dice *out, Fault *fault)
{
    *out = dice_with_fixed(rules, typed);
    if (dice_could_be_thrown(rules, *out))
        return true;
    if (rules->fixed_die)
        return fail_field(
            fault, "dice",
            "must list the %d dice that you threw, each from 1 to %d. The fixed die may follow them, "
            "and is always %d.",
            dice_thrown(rules), rules->faces, rules->fixed_die);
    return fail_field(fault, "dice", "must list the %d dice that you threw, each from 1 to %d.", rules->dice,
                      rules->faces);
}

static bool is_on_the_board(const Rules *rules, Move move, Fault *fault)
{
    if (move.from > off_point(rules))
        return fail_field(fault, "from", "must be a whole number from 0 to %d.", off_point(rules));
    return move.to <= off_point(rules) ||
           fail_field(fault, "to", "must be a whole number from 1 to %d.", off_point(rules));
}

bool require_points_exist(const Game *game, const AskedMoves *asked, Fault *fault)
{
    for (int i = 0; i < asked->count; i++) {
        if (!is_on_the_board(&game->contest.rules, asked->moves[i], fault)) {
            fail_at_index(fault, i);
            return fail_within(fault, "moves");
        }
    }
    return true;
}

AskedMoves asked_moves_of(const Play *play)
{
    AskedMoves asked = {play->count};
    memcpy(asked.moves, play->moves, sizeof play->moves);
    return asked;
}

bool require_legal_moves(const Game *game, const AskedMoves *asked, Play *out, MoveList *instead,
                         Fault *fault)
{
    const Contest *contest = &game->contest;
    play_begin(contest, out);
    for (int i = 0; i < asked->count; i++) {
        Move move = asked->moves[i];
        MoveVerdict verdict = move_judge(&contest->rules, &out->position, contest->holder, out->dice, &move);
        if (verdict != MOVE_LEGAL) {
            play_continuations(contest, out, instead);
            fault->illegal.index = i;
            fault->illegal.reason = instead->count ? (int)verdict : MOVE_TURN_OVER;
            return refuse_move(contest, fault->illegal.reason, move, fault);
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

bool require_claimable(const Game *game, Fault *fault)
{
    if (game_is_claimable(game))
        return true;
    if (game->terms.turn_seconds != NONE)
        return fail(fault, FAULT_FORBIDDEN, "This game has a clock, which deals with an absent player.");
    if (!game_awaited_player(game))
        return fail(fault, FAULT_FORBIDDEN, "It is for %s to play, which is a bot.", holder_label(game));
    return fail(fault, FAULT_FORBIDDEN, "No other person is still playing, so nobody is kept waiting.");
}

bool require_undoable(const Game *game, const Footstep *last, Fault *fault)
{
    if (!game_is_recorded_by_one(game))
        return fail(fault, FAULT_FORBIDDEN,
                    "Rolls and moves can be taken back only with manual dice and one player in every seat.");
    if (game->status != GAME_ACTIVE)
        return fail(fault, FAULT_FORBIDDEN, "The game is over, so nothing can be taken back.");
    if (game->undos >= MOST_UNDOS)
        return fail(fault, FAULT_NOTHING_TO_UNDO, "A game allows %d undos, and this one has had them all.",
                    MOST_UNDOS);
    return last || fail(fault, FAULT_NOTHING_TO_UNDO,
                        "No roll or move is left to take back, since the start or the last resignation.");
}
