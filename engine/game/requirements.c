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
        return fail_field(fault, "autoplay", MESSAGE("autoplay_with_manual_dice"));
    if (setup->terms.turn_seconds != NONE)
        return fail_field(fault, "turn_seconds", MESSAGE("clock_with_manual_dice"));
    for (Seat seat = 0; seat < setup->offers.count; seat++)
        if (setup->offers.seats[seat].kind == OFFER_BOT)
            return fail_field(fault, "seats", MESSAGE("bot_offered_with_manual_dice"));
    return true;
}

bool require_valid_position(const Rules *rules, const Position *position, Fault *fault)
{
    static const char *const ids[] = {
        [FLAW_SEAT_COUNT] = "position_seat_count",
        [FLAW_COUNTER_TOTAL] = "position_counter_total",
        [FLAW_COUNTERS_OFF] = "position_counters_off",
        [FLAW_COUNTERS_IN_HAND] = "position_counters_in_hand",
        [FLAW_NO_COUNTER_LEFT] = "position_no_counter_left",
        [FLAW_PILES] = "position_piles",
        [FLAW_WON_BY_BARATA] = "position_won_by_barata",
        [FLAW_WON] = "position_won",
        [FLAW_OFF_TRACK] = "position_off_track",
        [FLAW_SHARED_POINT] = "position_shared_point",
        [FLAW_BEYOND_PAIR] = "position_beyond_pair",
        [FLAW_DOUBLED] = "position_doubled",
    };
    Flaw flaw = position_find_flaw(rules, position);
    return !flaw.kind ||
           fail_field(fault, "position",
                      MESSAGE(ids[flaw.kind], ARG_INT("seat", flaw.seat), ARG_INT("point", flaw.point),
                              ARG_INT("counters", flaw.counters), ARG_INT("expected", flaw.expected)));
}

bool require_valid_setup(const Setup *setup, Fault *fault)
{
    const Terms *terms = &setup->terms;
    const char *ruleset = terms->variant.ruleset->id;
    int latest = terms->variant.ruleset->version;

    if (terms->rules_version < 1 || terms->rules_version > latest)
        return fail_field(fault, "rules_version",
                          MESSAGE("rules_version_unknown", ARG_INT("version", terms->rules_version),
                                  ARG_INT("count", latest)));
    Rules rules = variant_rules_at(&terms->variant, terms->rules_version);
    if (setup->offers.count != rules.seats)
        return fail_field(
            fault, "seats",
            MESSAGE("wrong_number_of_seats", ARG_INT("seats", rules.seats), ARG_TEXT("ruleset", ruleset)));
    if (terms->first_seat >= rules.seats)
        return fail_field(fault, "first_seat",
                          MESSAGE("first_seat_out_of_range", ARG_INT("max", rules.seats - 1),
                                  ARG_TEXT("ruleset", ruleset)));
    if (setup->position.seats && !require_valid_position(&rules, &setup->position, fault))
        return false;
    if (terms->commitment.present != (terms->dice_source == DICE_SERVER))
        return fail_field(fault, "commitment", MESSAGE("commitment_does_not_fit"));
    return terms->dice_source == DICE_SERVER || suits_manual_dice(setup, fault);
}

bool require_version(const Game *game, int expected, Fault *fault)
{
    return expected == NONE || expected == game->version ||
           fail(fault, FAULT_STALE_VERSION,
                MESSAGE("stale_version", ARG_INT("version", game->version), ARG_INT("expected", expected)));
}

bool require_status(const Game *game, GameStatus needed, Fault *fault)
{
    static const char *const ids[] = {
        [GAME_WAITING] = "game_not_started",
        [GAME_ACTIVE] = "game_already_started",
        [GAME_FINISHED] = "game_over",
    };
    return game->status == needed ||
           fail(fault, needed == GAME_ACTIVE ? FAULT_GAME_NOT_ACTIVE : FAULT_GAME_NOT_WAITING,
                MESSAGE(ids[game->status]));
}

bool require_seat_exists(const Game *game, Seat seat, Fault *fault)
{
    int seats = game->contest.rules.seats;
    return (seat >= 0 && seat < seats) ||
           fail_field(fault, "seat", MESSAGE("seat_out_of_range", ARG_INT("max", seats - 1)));
}

bool require_playing(const Game *game, const char *player, int expected_version, SeatList *out, Fault *fault)
{
    *out = (SeatList){0};
    if (!game_seated_since(game, player))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("no_seat_in_game"));
    if (!require_version(game, expected_version, fault) || !require_status(game, GAME_ACTIVE, fault))
        return false;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game_seat_is_held_by(game, seat, player) && game_seat_is_playing(game, seat))
            out->seats[out->count++] = (uint8_t)seat;
    return out->count || fail(fault, FAULT_FORBIDDEN, MESSAGE("left_the_game"));
}

static const char *holder_label(const Game *game)
{
    return game->contest.rules.seat[game->contest.holder].label;
}

bool require_action(const Game *game, NextAction action, Fault *fault)
{
    if (!require_status(game, GAME_ACTIVE, fault))
        return false;
    bool rolled = game->contest.dice.count > 0;
    if (action == NEXT_ROLL && rolled)
        return fail(fault, FAULT_MUST_MOVE, MESSAGE("must_move", ARG_TEXT("seat", holder_label(game))));
    if (action == NEXT_MOVE && !rolled)
        return fail(fault, FAULT_MUST_ROLL, MESSAGE("must_roll", ARG_TEXT("seat", holder_label(game))));
    return true;
}

bool require_typed_dice(const Rules *rules, Dice typed, Dice *out, Fault *fault)
{
    *out = dice_with_fixed(rules, typed);
    if (dice_could_be_thrown(rules, *out))
        return true;
    if (rules->fixed_die)
        return fail_field(fault, "dice",
                          MESSAGE("typed_dice_with_fixed_die", ARG_INT("dice", dice_thrown(rules)),
                                  ARG_INT("faces", rules->faces), ARG_INT("fixed", rules->fixed_die)));
    return fail_field(fault, "dice",
                      MESSAGE("typed_dice", ARG_INT("dice", rules->dice), ARG_INT("faces", rules->faces)));
}

static bool is_on_the_board(const Rules *rules, Move move, Fault *fault)
{
    if (move.from > off_point(rules))
        return fail_field(fault, "from",
                          MESSAGE("field_not_in_range", ARG_INT("min", 0), ARG_INT("max", off_point(rules))));
    return move.to <= off_point(rules) ||
           fail_field(fault, "to",
                      MESSAGE("field_not_in_range", ARG_INT("min", 1), ARG_INT("max", off_point(rules))));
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
        return fail_field(fault, "bot", MESSAGE("bot_with_manual_dice"));
    if (state->status == SEAT_TAKEN)
        return fail(fault, FAULT_NO_FREE_SEAT, MESSAGE("seat_taken", ARG_INT("seat", seat)));
    if (state->status == SEAT_CHALLENGED && !*player)
        return fail(fault, FAULT_NO_FREE_SEAT, MESSAGE("seat_must_be_freed", ARG_INT("seat", seat)));
    if (state->status == SEAT_CHALLENGED && strcmp(state->player, player) != 0)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("seat_kept_for_another", ARG_INT("seat", seat)));
    if (state->status == SEAT_INVITE && !invited)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("seat_needs_invite", ARG_INT("seat", seat)));
    return true;
}

bool require_may_free_seat(const Game *game, Seat seat, const char *player, Fault *fault)
{
    return require_seat_exists(game, seat, fault) &&
           (strcmp(game->seats[seat].player, player) == 0 ||
            require_creator(game, player, "only_creator_may_free_seat", fault)) &&
           require_status(game, GAME_WAITING, fault);
}

bool require_creator(const Game *game, const char *player, const char *message_id, Fault *fault)
{
    return strcmp(game->terms.creator, player) == 0 || fail(fault, FAULT_FORBIDDEN, MESSAGE(message_id));
}

bool require_deadline_passed(const Game *game, Millis now, Fault *fault)
{
    Millis deadline = game_deadline(game);
    if (deadline == NEVER || game->overdue != OVERDUE_NOT)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("no_clock_running"));
    if (now >= deadline)
        return true;
    char until[TIMESTAMP_SIZE];
    timestamp_format(deadline, until);
    return fail(
        fault, FAULT_FORBIDDEN,
        MESSAGE("deadline_not_passed", ARG_TEXT("seat", holder_label(game)), ARG_TEXT("until", until)));
}

bool require_claimable(const Game *game, Fault *fault)
{
    if (game_is_claimable(game))
        return true;
    if (game->terms.turn_seconds != NONE)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("claim_with_clock"));
    if (!game_awaited_player(game))
        return fail(fault, FAULT_FORBIDDEN,
                    MESSAGE("claim_against_bot", ARG_TEXT("seat", holder_label(game))));
    return fail(fault, FAULT_FORBIDDEN, MESSAGE("claim_without_rival"));
}

bool require_undoable(const Game *game, const UndoEntry *last, Fault *fault)
{
    if (!game_has_single_recorder(game))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("undo_not_allowed"));
    if (game->status != GAME_ACTIVE)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("undo_after_end"));
    if (game->undos >= MAX_UNDOS)
        return fail(fault, FAULT_NOTHING_TO_UNDO, MESSAGE("undos_used_up", ARG_INT("max", MAX_UNDOS)));
    return last || fail(fault, FAULT_NOTHING_TO_UNDO, MESSAGE("nothing_to_undo"));
}
