#include "engine/archive/transcript.h"

#include "engine/archive/audit.h"

typedef struct {
    const Rules *rules;
    Buffer *out;
    bool in_line;          /* a turn's line is open */
    const char *separator; /* what its next move follows */
} Sheet;

static const char *label(const Sheet *sheet, Seat seat)
{
    return sheet->rules->seat[seat].label;
}

static void write_heading(const Archive *archive, const Game *game, Buffer *out)
{
    const Variant *variant = &game->terms.variant;
    char created[TIMESTAMP_SIZE];
    timestamp_format(game->created_at, created);
    buffer_printf(out, "%s, game %s, %.10s\n", variant->ruleset->name, archive_event(archive, 0).setup.game,
                  created);
    for (int i = 0; variant->ruleset->options[i]; i++) {
        const Option *option = variant->ruleset->options[i];
        if (variant_records_option(variant, i))
            buffer_printf(out, "%s=%s, ", option->name, option->values[variant->choices[i]]);
    }
    buffer_printf(out, "%s dice%s\n\n", DICE_SOURCE_NAMES[game->terms.dice_source],
                  archive_event(archive, 0).setup.position.seats ? ", from a given position" : "");
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const GameSeat *state = &game->seats[seat];
        const char *name = archive_name_of(archive, state->player);
        buffer_printf(out, "%-8s", game->contest.rules.seat[seat].label);
        if (state->status != SEAT_TAKEN)
            buffer_add_text(out, "(empty)\n");
        else if (state->bot != NONE)
            buffer_printf(out, "%s bot\n", BOT_NAMES[state->bot]);
        else
            buffer_printf(out, "%s\n", name ? name : state->player);
    }
    buffer_add_text(out, "\n");
}

static void end_line(Sheet *sheet)
{
    if (sheet->in_line)
        buffer_add_text(sheet->out, "\n");
    sheet->in_line = false;
}

/* Whatever happens while dice are out belongs on their line; anything else gets its own. */
static void write_remark(Sheet *sheet, const Game *before, Seat seat, const char *remark)
{
    if (!before->contest.dice.count)
        end_line(sheet);
    buffer_printf(sheet->out, "%s%s %s", sheet->in_line ? "; " : "      ", label(sheet, seat), remark);
    sheet->in_line = true;
    sheet->separator = "; ";
}

static void write_dice(Sheet *sheet, const Dice *dice)
{
    for (int i = 0; i < dice->count; i++)
        buffer_printf(sheet->out, "%s%d", i ? "-" : "", dice->pips[i]);
}

static void write_start(Sheet *sheet, const Event *event)
{
    for (int round = 0; round < event->toss.rounds; round++) {
        const char *lead = round ? "; again:" : "Thrown for who begins:";
        for (Seat seat = 0; seat < event->toss.seats; seat++) {
            if (!event->toss.pips[round][seat])
                continue;
            buffer_printf(sheet->out, "%s %s %d", lead, label(sheet, seat), event->toss.pips[round][seat]);
            lead = ",";
        }
    }
    buffer_printf(sheet->out, "%s%s begins.\n\n", event->toss.rounds ? ". " : "",
                  label(sheet, event->first_seat));
}

static void write_point(Sheet *sheet, int point)
{
    if (point == HAND || point == off_point(sheet->rules))
        buffer_add_text(sheet->out, point == HAND ? "hand" : "off");
    else
        buffer_printf(sheet->out, "%d", point);
}

static void write_move(Sheet *sheet, const Move *move)
{
    buffer_add_text(sheet->out, sheet->separator);
    write_point(sheet, move->from);
    buffer_add_text(sheet->out, "/");
    write_point(sheet, move->to);
    if (move->captured.count)
        buffer_printf(sheet->out, " captures %d %s", move->captured.count, label(sheet, move->captured.seat));
    sheet->separator = ", ";
}

static void write_unplayed(Sheet *sheet, const Event *event)
{
    buffer_add_text(sheet->out, *sheet->separator == ' ' ? sheet->separator : "; ");
    write_dice(sheet, &event->dice);
    if (event->type == EVENT_DICE_PASSED)
        buffer_printf(sheet->out, " passed to %s", label(sheet, event->to_seat));
    else
        buffer_add_text(sheet->out, " lapsed");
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
    buffer_printf(sheet->out, "\nResult: %s%s", result->winner == NONE ? "" : label(sheet, result->winner),
                  outcome[result->reason]);
    for (int i = 0; i < result->ranking.count; i++)
        buffer_printf(sheet->out, "%s%s", i ? ", " : "\nRanking: ", label(sheet, result->ranking.seats[i]));
    buffer_add_text(sheet->out, "\n");
}

static void write_event(Sheet *sheet, const Game *before, const Event *event)
{
    static const char *const leaving[] = {
        [LEFT_RESIGNED] = "resigns", [LEFT_TIMEOUT] = "forfeits", [LEFT_NO_COUNTERS] = "is out"};
    switch (event->type) {
    case EVENT_GAME_STARTED:
        write_start(sheet, event);
        break;
    case EVENT_DICE_ROLLED:
        end_line(sheet);
        buffer_printf(sheet->out, "%4d. %-8s", before->contest.turn, label(sheet, event->seat));
        write_dice(sheet, &event->dice);
        sheet->in_line = true;
        sheet->separator = "  ";
        break;
    case EVENT_MOVED:
        write_move(sheet, &event->move);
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

bool transcript_write(const Archive *archive, int seq, Buffer *out, Fault *fault)
{
    Game last, game = {0};
    if (!archive_replay(archive, seq, &last, fault))
        return false;
    write_heading(archive, &last, out);
    Sheet sheet = {&last.contest.rules, out, .separator = ""};
    for (int i = 0; i < last.version; i++) {
        Event event = archive_event(archive, i);
        write_event(&sheet, &game, &event);
        game_apply(&game, &event);
    }
    end_line(&sheet);
    if (last.status != GAME_FINISHED)
        buffer_printf(out, "\nUnfinished after event %d.\n", last.version);
    return true;
}
