#include "api/views/csv.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Without it, Excel reads the file in the machine's old code page. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Spreadsheets in East Asia take the full-width signs too. */
static bool begins_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    text += strspn(text, " \t\r\n\"");
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (strncmp(text, signs[i], strlen(signs[i])) == 0)
            return true;
    return false;
}

/* Whether a spreadsheet would turn it into a number, a date, a time or a truth value. */
static bool looks_like_value(const char *text)
{
    static const char *const truths[] = {"true", "false", "verdadero", "falso", "waar", "onwaar"};
    for (int i = 0; i < COUNT_OF(truths); i++)
        if (strcasecmp(text, truths[i]) == 0)
            return true;
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789 .,:/+-%()$€£eE")];
}

static void end_cell(GString *out, char separator, bool is_last)
{
    g_string_append(out, is_last ? "\r\n" : separator == ';' ? ";" : ",");
}

/* An apostrophe makes a spreadsheet take what follows as text. One that expects the other separator cuts at
 * that whatever the quotes say, so each of those may begin a cell too. */
static void add_text(GString *out, char separator, const char *text)
{
    char other_separator = separator == ';' ? ',' : ';';
    const char *quote = strpbrk(text, ",;\"\r\n") ? "\"" : "";
    g_string_append(out, quote);
    if (separator && looks_like_value(text) && !begins_formula(text))
        g_string_append(out, "'");
    for (const char *c = text; *c; c++) {
        if ((c == text || c[-1] == other_separator) && begins_formula(c))
            g_string_append(out, "'");
        if (*c == '"')
            g_string_append(out, "\"");
        g_string_append_len(out, c, 1);
    }
    g_string_append(out, quote);
}

static void add_cell(GString *out, char separator, const char *text)
{
    add_text(out, separator, text);
    end_cell(out, separator, false);
}

static void begin(GString *out, char separator, const char *const *columns)
{
    g_string_append(out, BYTE_ORDER_MARK);
    for (; *columns; columns++) {
        g_string_append(out, *columns);
        end_cell(out, separator, !columns[1]);
    }
}

void csv_begin_games(GString *out, char separator)
{
    static const char *const columns[] = {"id",    "date",   "ruleset", "status",  "title",
                                          "place", "reason", "winner",  "players", NULL};
    begin(out, separator, columns);
}

/* A seat with nobody to name goes by its own label. */
static void add_name(GString *out, const StoredGame *stored, Seat seat)
{
    const GameSeat *state = &stored->game.seats[seat];
    bool described = stored->details.name_count;
    const char *name = described ? stored->details.names[seat] : stored->names[seat];
    if (state->bot != NONE)
        g_string_append_printf(out, "%s bot", BOT_NAMES[state->bot]);
    else
        g_string_append(
            out, *name && state->status == SEAT_TAKEN ? name : stored->game.contest.rules.seat[seat].label);
}

void csv_add_game(GString *out, char separator, const StoredGame *stored)
{
    const Game *game = &stored->game;
    bool finished = game->status == GAME_FINISHED;
    char created_on[TIMESTAMP_SIZE];
    timestamp_format(game->created_at, created_on);
    created_on[DATE_SIZE - 1] = '\0';
    g_autoptr(GString) winner = g_string_new("");
    g_autoptr(GString) players = g_string_new("");
    if (finished && game->result.winner != NONE)
        add_name(winner, stored, game->result.winner);
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        g_string_append(players, seat ? "; " : "");
        add_name(players, stored, seat);
    }
    add_cell(out, separator, stored->id);
    g_string_append(out, stored->details.date[0] ? stored->details.date : created_on);
    end_cell(out, separator, false);
    const char *cells[] = {
        game->terms.variant.ruleset->id,
        GAME_STATUS_NAMES[game->status],
        stored->details.title,
        stored->details.place,
        finished ? END_REASON_NAMES[game->result.reason] : "",
        winner->len ? winner->str : "",
        players->len ? players->str : "",
    };
    for (int i = 0; i < COUNT_OF(cells); i++) {
        add_text(out, separator, cells[i]);
        end_cell(out, separator, i + 1 == COUNT_OF(cells));
    }
}

void csv_begin_standings(GString *out, char separator)
{
    static const char *const columns[] = {"player", "name", "games", "wins", "mean_place", NULL};
    begin(out, separator, columns);
}

/* Where lists are written with semicolons, a point groups thousands: 1.667 would be read as 1,667. */
static void add_number(GString *out, char separator, double number)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    char *point = strchr(text, '.');
    if (point && separator == ';')
        *point = ',';
    g_string_append(out, text);
}

void csv_add_standing(GString *out, char separator, const Standing *standing)
{
    add_cell(out, separator, standing->player);
    add_cell(out, separator, standing->name);
    add_number(out, separator, standing->games);
    end_cell(out, separator, false);
    add_number(out, separator, standing->wins);
    end_cell(out, separator, false);
    if (standing->placed)
        add_number(out, separator, standing_mean_place(standing));
    end_cell(out, separator, true);
}
