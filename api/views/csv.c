#include "api/views/csv.h"

#include "engine/base/memory.h"

#include <string.h>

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

/* An apostrophe makes a spreadsheet take what follows as text. Where lists are written with semicolons, a
 * spreadsheet cuts at those whatever the quotes say, so each may begin a cell too. */
static void add_cell(Buffer *out, const char *text, const char *end)
{
    const char *quote = strpbrk(text, ",;\"\r\n") ? "\"" : "";
    buffer_add_text(out, quote);
    for (const char *c = text; *c; c++) {
        if ((c == text || c[-1] == ';') && begins_formula(c))
            buffer_add_text(out, "'");
        if (*c == '"')
            buffer_add_text(out, "\"");
        buffer_add(out, c, 1);
    }
    buffer_add_text(out, quote);
    buffer_add_text(out, end);
}

void csv_begin_games(Buffer *out)
{
    buffer_add_text(out, BYTE_ORDER_MARK "id,date,ruleset,status,title,place,reason,winner,players\r\n");
}

/* A seat with nobody to name goes by its own label. */
static void add_name(Buffer *out, const StoredGame *stored, Seat seat)
{
    const GameSeat *state = &stored->game.seats[seat];
    bool described = stored->details.name_count;
    const char *name = described ? stored->details.names[seat] : stored->names[seat];
    if (state->bot != NONE)
        buffer_printf(out, "%s bot", BOT_NAMES[state->bot]);
    else
        buffer_add_text(
            out, *name && state->status == SEAT_TAKEN ? name : stored->game.contest.rules.seat[seat].label);
}

void csv_add_game(Buffer *out, const StoredGame *stored)
{
    const Game *game = &stored->game;
    bool finished = game->status == GAME_FINISHED;
    char created_on[TIMESTAMP_SIZE];
    timestamp_format(game->created_at, created_on);
    created_on[DATE_SIZE - 1] = '\0';
    Buffer winner = {0}, players = {0};
    if (finished && game->result.winner != NONE)
        add_name(&winner, stored, game->result.winner);
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        buffer_add_text(&players, seat ? "; " : "");
        add_name(&players, stored, seat);
    }
    const char *cells[] = {
        stored->id,
        stored->details.date[0] ? stored->details.date : created_on,
        game->terms.variant.ruleset->id,
        GAME_STATUS_NAMES[game->status],
        stored->details.title,
        stored->details.place,
        finished ? END_REASON_NAMES[game->result.reason] : "",
        winner.size ? winner.bytes : "",
        players.size ? players.bytes : "",
    };
    for (int i = 0; i < COUNT_OF(cells); i++)
        add_cell(out, cells[i], i + 1 < COUNT_OF(cells) ? "," : "\r\n");
    buffer_free(&winner);
    buffer_free(&players);
}

void csv_begin_standings(Buffer *out)
{
    buffer_add_text(out, BYTE_ORDER_MARK "player,name,games,wins,mean_place\r\n");
}

void csv_add_standing(Buffer *out, const Standing *standing)
{
    add_cell(out, standing->player, ",");
    add_cell(out, standing->name, ",");
    buffer_printf(out, "%d,%d,", standing->games, standing->wins);
    if (standing->placed)
        buffer_printf(out, "%.15g", standing_mean_place(standing));
    buffer_add_text(out, "\r\n");
}
