#include "engine/formats/score_sheet/score_sheet.h"

#include "engine/formats/archive/audit.h"
#include "engine/formats/score_sheet/turn.h"
#include "engine/formats/score_sheet/values.h"
#include "engine/game/mainline.h"

#include <string.h>

typedef struct {
    const Contest *last; /* as it stands where the sheet ends */
    GString *out;
    bool line_is_open;
    const char *separator; /* what its next move follows */
} Sheet;

static const char *label(const Sheet *sheet, Seat seat)
{
    return sheet->last->rules.seat[seat].label;
}

static void write_detail(const Ruleset *ruleset, const char *name, const char *text, GString *out)
{
    if (*text)
        g_string_append_printf(out, value_needs_quotes(ruleset, text) ? "%s: \"%s\"\n" : "%s: %s\n", name,
                               text);
}

static void write_options(const Variant *variant, GString *out)
{
    int count = 0;
    for (int i = 0; variant->ruleset->options[i]; i++) {
        const Option *option = variant->ruleset->options[i];
        if (variant_records_option(variant, i))
            g_string_append_printf(out, "%s%s=%s", count++ ? ", " : "Options: ", option->name,
                                   option->values[variant->choices[i]]);
    }
    g_string_append(out, count ? "\n" : "");
}

static bool name_needs_quotes(const Game *game, const char *name)
{
    bool could_be_throw = g_ascii_isdigit(name[strspn(name, " ")]);
    return could_be_throw || value_needs_quotes(game->terms.variant.ruleset, name);
}

static void write_name(const Archive *archive, const Game *game, Seat seat, GString *out)
{
    const GameSeat *state = &game->seats[seat];
    const char *name = archive->details.name_count   ? archive->details.names[seat]
                       : state->status == SEAT_TAKEN ? archive_name_of(archive, state->player)
                                                     : NULL;
    g_string_append_printf(out, "%s:", game->contest.rules.seat[seat].label);
    if (name && *name)
        g_string_append_printf(out, name_needs_quotes(game, name) ? " \"%s\"" : " %s", name);
    else if (state->bot != NONE)
        g_string_append_printf(out, " %s bot", BOT_NAMES[state->bot]);
    g_string_append(out, "\n");
}

static void write_start_of_seat(const Rules *rules, const Position *position, Seat seat, GString *out)
{
    g_string_append_printf(out, "%s starts with", rules->seat[seat].label);
    const char *lead = ":";
    for (int point = HAND; point <= off_point(rules); point++) {
        if (!position->counters[seat][point])
            continue;
        g_string_append_printf(out, "%s %d ", lead, position->counters[seat][point]);
        if (point == HAND || point == off_point(rules))
            g_string_append(out, point == HAND ? "in hand" : "off");
        else
            g_string_append_printf(out, "on %d", point);
        lead = ",";
    }
    g_string_append(out, "\n");
}

static void write_heading(const Archive *archive, const char *id, const Game *game, GString *out)
{
    const Ruleset *ruleset = game->terms.variant.ruleset;
    const Rules *rules = &game->contest.rules;
    char created[TIMESTAMP_SIZE];
    timestamp_format(game->created_at, created);
    g_string_append(out, ruleset->name);
    if (*id)
        g_string_append_printf(out, ", game %s, %.10s", id, created);
    g_string_append(out, "\n");
    write_detail(ruleset, "Title", archive->details.title, out);
    write_detail(ruleset, "Place", archive->details.place, out);
    write_detail(ruleset, "Date", archive->details.date, out);
    write_options(&game->terms.variant, out);
    write_detail(ruleset, "Dice", DICE_SOURCE_NAMES[game->terms.dice_source], out);
    for (Seat seat = 0; seat < rules->seats; seat++)
        write_name(archive, game, seat, out);
    for (Seat seat = 0; seat < game->given.seats; seat++)
        write_start_of_seat(rules, &game->given, seat, out);
    g_string_append(out, "\n");
}

static void end_line(Sheet *sheet)
{
    if (sheet->line_is_open)
        g_string_append(sheet->out, "\n");
    sheet->line_is_open = false;
}

/* Whatever happens while dice are out belongs on their line; anything else gets its own. */
static void write_remark(Sheet *sheet, const Game *before, Seat seat, const char *remark)
{
    if (!before->contest.dice.count)
        end_line(sheet);
    g_string_append_printf(sheet->out, "%s%s %s", sheet->line_is_open ? "; " : "      ", label(sheet, seat),
                           remark);
    sheet->line_is_open = true;
    sheet->separator = "; ";
}

static void write_start(Sheet *sheet, const Event *event)
{
    for (int round = 0; round < event->toss.rounds; round++) {
        const char *lead = round ? "; again:" : "Thrown for who begins:";
        for (Seat seat = 0; seat < event->toss.seats; seat++) {
            if (!event->toss.pips[round][seat])
                continue;
            g_string_append_printf(sheet->out, "%s %s %d", lead, label(sheet, seat),
                                   event->toss.pips[round][seat]);
            lead = ",";
        }
    }
    g_string_append_printf(sheet->out, "%s%s begins.\n\n", event->toss.rounds ? ". " : "",
                           label(sheet, event->first_seat));
}

/* Which of several dice bore a counter off matters only while the others are still to be played. */
static bool needs_its_die(const Sheet *sheet, const Contest *before, const Move *move)
{
    if (before->turn != sheet->last->turn || sheet->last->ending != NONE)
        return false;
    for (int i = 0; i < before->dice.count; i++) {
        Move other = {move->from, before->dice.pips[i]};
        if (other.die != move->die &&
            move_judge(&before->rules, &before->position, before->holder, before->dice, &other) ==
                MOVE_LEGAL &&
            other.to == move->to)
            return true;
    }
    return false;
}

static void write_move(Sheet *sheet, const Contest *before, const Move *move)
{
    g_string_append(sheet->out, sheet->separator);
    move_write(&before->rules, move->from, move->to, sheet->out);
    if (needs_its_die(sheet, before, move))
        g_string_append_printf(sheet->out, " with %d", move->die);
    if (move->captured.count)
        g_string_append_printf(sheet->out, " captures %d %s", move->captured.count,
                               label(sheet, move->captured.seat));
    sheet->separator = ", ";
}

static void write_unplayed(Sheet *sheet, const Event *event)
{
    g_string_append(sheet->out, *sheet->separator == ' ' ? sheet->separator : "; ");
    dice_write(event->dice, sheet->out);
    if (event->type == EVENT_DICE_PASSED)
        g_string_append_printf(sheet->out, " passed to %s", label(sheet, event->to_seat));
    else
        g_string_append(sheet->out, " lapsed");
    sheet->separator = ": ";
}

static void write_result(Sheet *sheet, const Result *result)
{
    static const char *const outcome[] = {
        [END_BORNE_OFF] = " wins, with every counter off.",
        [END_PAIRS] = " wins, with three pairs.",
        [END_LAST_SEAT] = " wins, as the last seat left.",
        [END_TURN_LIMIT] = "drawn at the turn limit.",
        [END_CANCELLED] = "cancelled before it began.",
        [END_BARATA] = " wins by barata: the rival has more in hand than can enter.",
        [END_MANNA] = "drawn by manna: nobody can move.",
        [END_FAILED] = " wins, as the rival failed to play a whole throw.",
        [END_ABANDONED] = "abandoned.",
    };
    end_line(sheet);
    g_string_append_printf(sheet->out, "\nResult: %s%s",
                           result->winner == NONE ? "" : label(sheet, result->winner),
                           outcome[result->reason]);
    for (int i = 0; i < result->ranking.count; i++)
        g_string_append_printf(sheet->out, "%s%s",
                               i ? ", " : "\nRanking: ", label(sheet, result->ranking.seats[i]));
    g_string_append(sheet->out, "\n");
}

static void write_event(Sheet *sheet, const Game *before, const Event *event)
{
    static const char *const leaving[] = {[LEFT_RESIGNED] = "resigns",
                                          [LEFT_TIMEOUT] = "forfeits",
                                          [LEFT_ABSENT] = "forfeits",
                                          [LEFT_NO_COUNTERS] = "is out"};
    switch (event->type) {
    case EVENT_GAME_STARTED:
        write_start(sheet, event);
        break;
    case EVENT_DICE_ROLLED:
        end_line(sheet);
        g_string_append_printf(sheet->out, "%4d. %-8s", before->contest.turn, label(sheet, event->seat));
        dice_write(event->dice, sheet->out);
        sheet->line_is_open = true;
        sheet->separator = "  ";
        break;
    case EVENT_MOVED:
        write_move(sheet, &before->contest, &event->move);
        break;
    case EVENT_DICE_PASSED:
    case EVENT_DICE_LAPSED:
        write_unplayed(sheet, event);
        break;
    case EVENT_TIMED_OUT:
        write_remark(sheet, before, event->seat, "runs out of time");
        break;
    case EVENT_SEAT_LEFT:
        write_remark(sheet, before, event->seat, leaving[event->left_because]);
        break;
    case EVENT_GAME_FINISHED:
        write_result(sheet, &event->result);
        break;
    default:
        break;
    }
}

bool score_sheet_write(const Archive *archive, const char *id, int seq, GString *out, Fault *fault)
{
    Game last, game = {0};
    if (!archive_replay(archive, seq, &last, fault))
        return false;
    write_heading(archive, id, &last, out);
    g_autoptr(GArray) mainline = g_array_new(false, false, sizeof(int));
    for (int i = 0; i < last.version; i++) {
        Event event = archive_event(archive, i);
        mainline_add(mainline, &event);
    }
    Sheet sheet = {&last.contest, out, .separator = ""};
    for (int i = 0; i < (int)mainline->len; i++) {
        Event event = archive_event(archive, g_array_index(mainline, int, i) - 1);
        write_event(&sheet, &game, &event);
        game_apply(&game, &event);
    }
    end_line(&sheet);
    if (last.status != GAME_FINISHED)
        g_string_append_printf(out, "\nUnfinished after event %d.\n", last.version);
    return true;
}
