#include "engine/bots/analysis/report.h"

#include "engine/formats/record/values.h"
#include "engine/formats/score_sheet/turn.h"

#include <math.h>

/* Adding zero turns -0 into 0. */
static double rounded(double value, double parts)
{
    return round(value * parts) / parts + 0.0;
}

cJSON *json_chance(double chance)
{
    const double least = 1e-4;
    return json_real(chance > 0 && chance < 1 ? fmin(fmax(rounded(chance, 1e4), least), 1 - least) : chance);
}

/* Finer, so that a game's many small ones still add up to their sum. */
static cJSON *json_difference(double difference)
{
    return json_real(rounded(difference, 1e6));
}

static cJSON *json_analysed_turn(const Analysis *analysis, const AnalysedTurn *turn)
{
    cJSON *json = json_object();
    json_put(json, "seq", json_int(turn->seq));
    json_put(json, "number", json_int(turn->number));
    json_put(json, "seat", json_int(turn->seat));
    json_put(json, "dice", json_dice(&turn->dice));
    json_put(json, "played", json_moves(turn->played.moves, turn->played.count));
    json_put(json, "best", json_moves(turn->best.moves, turn->best.count));
    json_put(json, "decision", json_bool(turn->had_choice));
    json_put(json, "loss", json_difference(turn->loss));
    json_put(json, "luck", json_difference(turn->luck));
    cJSON *chances = json_put(json, "win_chances", json_array());
    for (Seat seat = 0; seat < analysis->rules.seats; seat++)
        json_push(chances, json_chance(turn->chances.of[seat]));
    return json;
}

static cJSON *json_seats(const Analysis *analysis)
{
    cJSON *list = json_array();
    for (Seat seat = 0; seat < analysis->rules.seats; seat++) {
        const SeatSummary *summary = &analysis->seats[seat];
        cJSON *json = json_push(list, json_object());
        json_put(json, "seat", json_int(seat));
        json_put(json, "decisions", json_int(summary->decisions));
        json_put(json, "mean_loss",
                 summary->decisions ? json_difference(summary->loss / summary->decisions) : json_null());
        json_put(json, "luck", json_difference(summary->luck));
    }
    return list;
}

/* Turn by turn, since a long game as one tree would take many times the memory of its text. */
void report_write_json(const Analysis *analysis, GString *out)
{
    g_string_append(out, "{\"turns\":[");
    for (int i = 0; i < analysis->count; i++) {
        g_string_append(out, i ? "," : "");
        json_write(json_analysed_turn(analysis, &g_array_index(analysis->turns, AnalysedTurn, i)), out);
    }
    g_string_append(out, "],\"seats\":");
    json_write(json_seats(analysis), out);
    g_string_append(out, "}\n");
}

static void write_moves(const Rules *rules, const Moves *moves, GString *out)
{
    g_string_append(out, moves->count ? "" : "no move");
    for (int i = 0; i < moves->count; i++) {
        g_string_append(out, i ? ", " : "");
        move_write(ENGLISH, rules, moves->moves[i].from, moves->moves[i].to, out);
    }
}

static double percent_of(double chance)
{
    return rounded(100 * chance, 10);
}

static void write_turn(const Rules *rules, const AnalysedTurn *turn, GString *out)
{
    g_string_append_printf(out, "%4d. %-8s", turn->number, rules->seat[turn->seat].label);
    dice_write(turn->dice, out);
    g_string_append_printf(out, "%*s%+6.1f%6.1f%7.1f  ", 2 * (MAX_DICE - turn->dice.count), "",
                           percent_of(turn->luck), percent_of(turn->loss),
                           percent_of(turn->chances.of[turn->seat]));
    write_moves(rules, &turn->played, out);
    if (percent_of(turn->loss) >= 1) {
        g_string_append(out, "; better ");
        write_moves(rules, &turn->best, out);
    }
    g_string_append(out, "\n");
}

void report_write_table(const Analysis *analysis, GString *out)
{
    const Rules *rules = &analysis->rules;
    g_string_append_printf(out, "%-14s%-5s%6s%6s%7s  %s\n", "Turn", "dice", "luck", "loss", "chance", "play");
    for (int i = 0; i < analysis->count; i++)
        write_turn(rules, &g_array_index(analysis->turns, AnalysedTurn, i), out);
    g_string_append(out, "\n");
    for (Seat seat = 0; seat < rules->seats; seat++) {
        const SeatSummary *summary = &analysis->seats[seat];
        g_string_append_printf(out, "%-8sluck %+.1f; ", rules->seat[seat].label, percent_of(summary->luck));
        if (summary->decisions)
            g_string_append_printf(out, "mean loss %.2f in %d decision%s\n",
                                   100 * summary->loss / summary->decisions, summary->decisions,
                                   summary->decisions == 1 ? "" : "s");
        else
            g_string_append(out, "no decisions\n");
    }
    g_string_append(out, "\nFigures are percentage points of the seat's chance of winning.\n");
}
