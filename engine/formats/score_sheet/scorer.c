/* A sheet does not say which die made a move, and in bearing off several may fit. So a turn is first tried on
 * a copy of the board, smallest die first, and only the way that lets all of it stand becomes events. */
#include "engine/formats/score_sheet/scorer.h"

#include "engine/game/refusals.h"
#include "engine/rules/playout.h"

#include <string.h>

enum { MOVES_TO_SUGGEST = 8 };

typedef struct {
    const WrittenTurn *turn;
    bool may_stop;           /* with dice still to play */
    Move moves[MAX_ENTRIES]; /* for each entry that is one */
    int furthest;            /* the entry that `fault` is about: the latest that any way has reached */
    Fault *fault;
} Attempt;

static bool carry_out(Scorer *scorer, const Command *command, Fault *fault)
{
    g_array_set_size(scorer->latest, 0);
    if (!game_decide(&scorer->game, command, &(Digest){0}, scorer->keeper.now, scorer->latest, fault))
        return fail_because(fault, FAULT_INVALID_SHEET, MESSAGE("sheet_unplayable"));
    for (guint i = 0; i < scorer->latest->len; i++)
        archive_add_event(scorer->archive, events_at(scorer->latest, i));
    return true;
}

bool scorer_begin(Scorer *scorer, const Heading *heading, Seat first_seat, Fault *fault)
{
    if (!heading_check_position(heading, fault)) {
        fault->line = heading->position_line;
        return false;
    }
    Command command = command_new(COMMAND_CREATE, scorer->keeper.player);
    Setup *setup = &command.setup;
    setup->terms = (Terms){.variant = heading->variant,
                           .dice_source = DICE_MANUAL,
                           .first_seat = first_seat,
                           .turn_seconds = NONE};
    text_copy(setup->game, ID_SIZE, scorer->keeper.game);
    text_copy(setup->terms.creator, ID_SIZE, scorer->keeper.player);
    setup->position = heading->position;
    setup->offers.count = variant_seats(&heading->variant);
    for (Seat seat = 0; seat < setup->offers.count; seat++)
        setup->offers.seats[seat].kind = OFFER_ME;
    return carry_out(scorer, &command, fault);
}

bool scorer_abandon(Scorer *scorer, Fault *fault)
{
    Command command = command_new(COMMAND_CALL_OFF, scorer->keeper.player);
    return carry_out(scorer, &command, fault);
}

static const char *label(const Contest *contest, Seat seat)
{
    return contest->rules.seat[seat].label;
}

/* The fault to fill in for this entry, or null if another attempt has failed here or further on. */
static Fault *fault_at(Attempt *attempt, int index)
{
    const WrittenTurn *turn = attempt->turn;
    if (index <= attempt->furthest)
        return NULL;
    attempt->furthest = index;
    attempt->fault->line =
        turn->count ? turn->entries[index < turn->count ? index : index - 1].line : turn->line;
    return attempt->fault;
}

/* Adds to a refusal what the holder could play. */
static bool suggest_moves(const Contest *contest, Fault *fault)
{
    MoveList legal;
    moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &legal);
    g_autoptr(GString) dice = g_string_new("");
    g_autoptr(GString) moves = g_string_new("");
    g_autoptr(GString) last = g_string_new("");
    dice_write(contest->dice, dice);
    for (int i = 0; i < legal.count && i < MOVES_TO_SUGGEST; i++) {
        GString *list = i + 1 == legal.count ? last : g_string_append(moves, i ? ", " : "");
        move_write(ENGLISH, &contest->rules, legal.moves[i].from, legal.moves[i].to, list);
    }
    const char *id = moves->len ? "sheet_could_move_either" : "sheet_could_move_only";
    return fail_because(
        fault, FAULT_INVALID_SHEET,
        MESSAGE(last->len ? id : "sheet_could_move_many", ARG_TEXT("seat", label(contest, contest->holder)),
                ARG_TEXT("dice", dice->str), ARG_TEXT("moves", moves->str), ARG_TEXT("last", last->str)));
}

static bool refuse_and_suggest(const Contest *contest, Message message, Fault *fault)
{
    refuse_sheet(fault, message);
    return suggest_moves(contest, fault);
}

static bool refuse_no_die_fits(const Contest *contest, const Entry *entry, Fault *fault)
{
    g_autoptr(GString) written = g_string_new("");
    move_write(ENGLISH, &contest->rules, entry->from, entry->to, written);
    for (int i = 0; i < contest->dice.count; i++) {
        Move move = {(uint8_t)entry->from, contest->dice.pips[i]};
        MoveVerdict verdict =
            move_judge(&contest->rules, &contest->position, contest->holder, contest->dice, &move);
        /* A counter that may not move at all is given nowhere to go. */
        if (verdict == MOVE_LEGAL || (move.to && move.to != entry->to))
            continue;
        refuse_move(contest, verdict, move, fault);
        fail_because(fault, FAULT_INVALID_SHEET,
                     MESSAGE("sheet_illegal_move", ARG_TEXT("move", written->str)));
        return suggest_moves(contest, fault);
    }
    return refuse_and_suggest(contest, MESSAGE("sheet_no_die_fits", ARG_TEXT("move", written->str)), fault);
}

static bool capture_is_as_written(const Entry *entry, Capture captured)
{
    return !entry->captures ||
           (captured.count && (entry->captured_count == NONE || entry->captured_count == captured.count) &&
            (entry->captured_seat == NONE || entry->captured_seat == captured.seat));
}

static bool refuse_capture(const Contest *contest, Move move, Fault *fault)
{
    if (!move.captured.count)
        return refuse_sheet(fault, MESSAGE("sheet_no_capture"));
    return refuse_sheet(fault, MESSAGE("sheet_other_capture", ARG_INT("point", move.to),
                                       ARG_INT("captured", move.captured.count),
                                       ARG_TEXT("seat", label(contest, move.captured.seat))));
}

static bool refuse_after_end(Fault *fault)
{
    return refuse_sheet(fault, MESSAGE("sheet_after_end"));
}

static bool refuse_extra_move(const Contest *contest, const Entry *entry, Fault *fault)
{
    g_autoptr(GString) move = g_string_new("");
    move_write(ENGLISH, &contest->rules, entry->from, entry->to, move);
    return refuse_sheet(fault, MESSAGE("sheet_no_die_left", ARG_TEXT("move", move->str),
                                       ARG_TEXT("seat", label(contest, contest->holder))));
}

static bool try_from(Attempt *attempt, Contest contest, int index);

static bool try_move(Attempt *attempt, Contest *contest, int index)
{
    const Entry *entry = &attempt->turn->entries[index];
    NextAction action = playout_settle(contest);
    bool its_turn = entry->seat == NONE || entry->seat == contest->holder;
    Move miscounted = {0};
    for (int die = 1; action == NEXT_MOVE && its_turn && die <= contest->rules.faces; die++) {
        Move move = {(uint8_t)entry->from, (uint8_t)die};
        if ((entry->die != NONE && entry->die != die) ||
            move_judge(&contest->rules, &contest->position, contest->holder, contest->dice, &move) !=
                MOVE_LEGAL ||
            move.to != entry->to)
            continue;
        if (!capture_is_as_written(entry, move.captured)) {
            miscounted = move;
            continue;
        }
        Contest after = *contest;
        contest_move(&after, move);
        attempt->moves[index] = move;
        if (try_from(attempt, after, index + 1))
            return true;
    }
    Fault *fault = fault_at(attempt, index);
    if (!fault)
        return false;
    if (action != NEXT_MOVE)
        return action == NEXT_FINISH ? refuse_after_end(fault) : refuse_extra_move(contest, entry, fault);
    if (!its_turn)
        return refuse_and_suggest(contest, MESSAGE("sheet_wrong_mover"), fault);
    return miscounted.die ? refuse_capture(contest, miscounted, fault)
                          : refuse_no_die_fits(contest, entry, fault);
}

static bool try_resignation(Attempt *attempt, Contest *contest, int index)
{
    Seat seat = attempt->turn->entries[index].seat;
    bool over = playout_settle(contest) == NEXT_FINISH;
    if (!over && !contest_has_left(contest, seat)) {
        contest_leave(contest, seat);
        return try_from(attempt, *contest, index + 1);
    }
    Fault *fault = fault_at(attempt, index);
    return fault &&
           (over
                ? refuse_after_end(fault)
                : refuse_sheet(fault, MESSAGE("sheet_already_left", ARG_TEXT("seat", label(contest, seat)))));
}

static bool dice_are_as_written(Dice written, Dice dice)
{
    for (int i = 0; i < written.count; i++) {
        if (!memchr(dice.pips, written.pips[i], dice.count))
            return false;
        dice = dice_without(dice, written.pips[i]);
    }
    return !written.count || !dice.count;
}

/* Takes the actions that follow by rule, as far as the one that is written. False if it is not among them. */
static bool follow_rules_to(Contest *contest, const Entry *entry)
{
    for (bool found = false; !found;) {
        NextAction action = contest_next(contest);
        bool same_dice = dice_are_as_written(entry->dice, contest->dice);
        if (entry->kind == ENTRY_NO_MOVE && action != NEXT_PUT_OUT)
            return same_dice && contest->dice.count && action != NEXT_MOVE;
        if (action == NEXT_PASS) {
            found = entry->kind == ENTRY_PASS && same_dice && entry->seat == contest_receiver(contest);
            contest_pass(contest, contest_receiver(contest));
        } else if (action == NEXT_LAPSE) {
            found = entry->kind == ENTRY_LAPSE && same_dice;
            contest_lapse(contest);
        } else if (action == NEXT_PUT_OUT) {
            found = entry->kind == ENTRY_OUT && entry->seat == contest_beaten_seat(contest);
            contest_leave(contest, contest_beaten_seat(contest));
        } else {
            return false;
        }
    }
    return true;
}

static bool try_consequence(Attempt *attempt, Contest *contest, int index)
{
    const Entry *entry = &attempt->turn->entries[index];
    if (follow_rules_to(contest, entry))
        return try_from(attempt, *contest, index + 1);
    Fault *fault = fault_at(attempt, index);
    if (!fault)
        return false;
    if (entry->kind == ENTRY_OUT)
        return refuse_sheet(fault, MESSAGE("sheet_not_out", ARG_TEXT("seat", label(contest, entry->seat))));
    if (playout_settle(contest) == NEXT_MOVE)
        return refuse_and_suggest(contest, MESSAGE("sheet_wrong_pass"), fault);
    return refuse_sheet(fault, MESSAGE("sheet_pass_follows_by_rule"));
}

static bool try_from(Attempt *attempt, Contest contest, int index)
{
    if (index < attempt->turn->count) {
        EntryKind kind = attempt->turn->entries[index].kind;
        if (kind == ENTRY_MOVE)
            return try_move(attempt, &contest, index);
        return (kind == ENTRY_RESIGNATION ? try_resignation : try_consequence)(attempt, &contest, index);
    }
    if (playout_settle(&contest) != NEXT_MOVE || attempt->may_stop)
        return true;
    Fault *fault = fault_at(attempt, index);
    return fault && refuse_and_suggest(&contest, MESSAGE("sheet_move_missing"), fault);
}

/* Numbers may lag, as on a sheet that counts rounds, but one that runs ahead shows that lines were lost. */
static bool throw_dice(Scorer *scorer, const WrittenTurn *turn, Fault *fault)
{
    const Contest *contest = &scorer->game.contest;
    fault->line = turn->line;
    if (scorer->game.status == GAME_FINISHED)
        return refuse_after_end(fault);
    if (turn->seat != contest->holder)
        return refuse_sheet(fault,
                            MESSAGE("sheet_wrong_thrower", ARG_TEXT("seat", label(contest, contest->holder)),
                                    ARG_TEXT("written", label(contest, turn->seat))));
    if (turn->number > contest->turn)
        return refuse_sheet(fault, MESSAGE("sheet_turns_missing", ARG_INT("written", turn->number),
                                           ARG_INT("turn", contest->turn)));
    Command command = command_new(COMMAND_ROLL, scorer->keeper.player);
    command.dice = turn->dice;
    return carry_out(scorer, &command, fault);
}

bool scorer_play(Scorer *scorer, const WrittenTurn *turn, bool is_last, Fault *fault)
{
    Contest contest = scorer->game.contest;
    if (turn->seat != NONE) {
        if (!throw_dice(scorer, turn, fault))
            return false;
        contest_roll(&contest, turn->dice);
    }
    Fault refusal = {0};
    Attempt attempt = {turn, .furthest = NONE, .fault = &refusal};
    bool stands = try_from(&attempt, contest, 0);
    attempt.may_stop = true;
    if (!stands && !(is_last && try_from(&attempt, contest, 0))) {
        *fault = refusal;
        return false;
    }
    for (int i = 0; i < turn->count; i++) {
        const Entry *entry = &turn->entries[i];
        if (entry->kind != ENTRY_MOVE && entry->kind != ENTRY_RESIGNATION)
            continue;
        Command command =
            command_new(entry->kind == ENTRY_MOVE ? COMMAND_MOVE : COMMAND_RESIGN, scorer->keeper.player);
        command.moves = (AskedMoves){1, {attempt.moves[i]}};
        command.seat = entry->seat;
        if (!carry_out(scorer, &command, fault))
            return false;
    }
    return true;
}
