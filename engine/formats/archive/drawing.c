#include "engine/formats/archive/drawing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 80, ROWS = 25, CELL_SIZE = 24 };

typedef struct {
    char cells[ROWS][COLUMNS];
} Canvas;

static void put_centred(Canvas *canvas, int column, int row, const char *text)
{
    size_t length = strlen(text);
    memcpy(&canvas->cells[row][column - (int)length / 2], text, length);
}

/* Such as "3Sp": the count and the start of the seat's label. */
static void describe_point(const Rules *rules, const Position *position, int point, char cell[CELL_SIZE])
{
    int used = 0;
    for (Seat seat = 0; seat < rules->seats; seat++)
        if (position->counters[seat][point])
            used += snprintf(cell + used, (size_t)(CELL_SIZE - used), "%d%.2s",
                             position->counters[seat][point], rules->seat[seat].label);
    if (!used)
        snprintf(cell, CELL_SIZE, ".");
}

static void put_point(Canvas *canvas, const Rules *rules, const Position *position, int point,
                      const int number_at[2], const int stack_at[2])
{
    char cell[CELL_SIZE];
    snprintf(cell, sizeof cell, "%d", point);
    put_centred(canvas, number_at[0], number_at[1], cell);
    describe_point(rules, position, point, cell);
    put_centred(canvas, stack_at[0], stack_at[1], cell);
}

/* Anticlockwise from the right. A character is about half as wide as it is tall. */
static void on_circle(const Rules *rules, double point, double radius, int at[2])
{
    enum { WIDTH = 76 };
    double angle = (point - 0.5) * 2 * M_PI / rules->points;
    at[0] = (int)lround((WIDTH - 1) / 2.0 + 2.7 * radius * cos(angle));
    at[1] = (int)lround((ROWS - 1) / 2.0 - radius * sin(angle));
}

static int draw_round(Canvas *canvas, const Rules *rules, const Position *position)
{
    int outer[2], inner[2];
    for (int point = 1; point <= rules->points; point++) {
        on_circle(rules, point, 12, outer);
        on_circle(rules, point, 9.8, inner);
        put_point(canvas, rules, position, point, outer, inner);
    }
    for (Seat seat = 0; seat < rules->seats; seat++) {
        on_circle(rules, rules->seat[seat].track[0] + 2.5, 5, inner);
        put_centred(canvas, inner[0], inner[1], rules->seat[seat].label);
    }
    return ROWS;
}

static int draw_rectangular(Canvas *canvas, const Rules *rules, const Position *position)
{
    enum { HEIGHT = 7, PITCH = 5 };
    int half = rules->points / 2, width = half * PITCH + 9;
    for (int row = 1; row < HEIGHT - 1; row++) {
        bool edge = row == 1 || row == HEIGHT - 2;
        memset(canvas->cells[row], edge ? '-' : ' ', (size_t)width);
        for (int column = 0; column < width; column += width / 2)
            canvas->cells[row][column] = edge ? '+' : '|';
    }
    for (int point = 1; point <= rules->points; point++) {
        bool top = point > half;
        int place = top ? point - half - 1 : half - point;
        int column = 4 + place * PITCH + (place >= half / 2 ? 4 : 0);
        put_point(canvas, rules, position, point, (int[]){column, top ? 0 : HEIGHT - 1},
                  (int[]){column, top ? 2 : HEIGHT - 3});
    }
    return HEIGHT;
}

/* Forty-nine points make too tight a ring for a terminal, so each side gets its own two lines. */
static int draw_sides(Canvas *canvas, const Rules *rules, const Position *position)
{
    enum { FIRST_COLUMN = 12, PITCH = 6, ROWS_A_SIDE = 3 };
    int length = rules->points / rules->seats;
    for (Seat side = 0; side < rules->seats; side++) {
        int row = side * ROWS_A_SIDE;
        memcpy(canvas->cells[row], rules->seat[side].label, strlen(rules->seat[side].label));
        for (int place = 0; place < length; place++) {
            int column = FIRST_COLUMN + place * PITCH;
            put_point(canvas, rules, position, side * length + place + 1, (int[]){column, row},
                      (int[]){column, row + 1});
        }
    }
    return rules->seats * ROWS_A_SIDE - 1;
}

static void write_seat(const Game *game, const Position *position, Seat seat, GString *out)
{
    const Contest *contest = &game->contest;
    const Rules *rules = &contest->rules;
    int off = position->counters[seat][position->off];
    g_string_append_printf(out, "%.2s  %-8s", rules->seat[seat].label, rules->seat[seat].label);
    if (rules->captures_for_good)
        g_string_append_printf(out, "%2d lost, %2d taken", off, contest->captures[seat]);
    else
        g_string_append_printf(out, "%2d %s, %2d off", position->counters[seat][HAND],
                               rules->piles ? "to lower" : "in hand", off);
    if (contest_has_left(contest, seat))
        g_string_append(out, ", has left");
    else if (game_awaits_seat(game) && seat == contest->holder)
        g_string_append(out, contest->dice.count ? ", to move" : ", to roll");
    g_string_append(out, "\n");
}

void drawing_write(const Game *game, GString *out)
{
    static int (*const draw[])(Canvas *, const Rules *, const Position *) = {
        [BOARD_RECTANGULAR] = draw_rectangular,
        [BOARD_ROUND] = draw_round,
        [BOARD_HEPTAGONAL] = draw_sides,
    };
    const Rules *rules = &game->contest.rules;
    Position position = game_position(game);
    Canvas canvas;
    memset(&canvas, ' ', sizeof canvas);
    int rows = draw[game->terms.variant.ruleset->board](&canvas, rules, &position);
    for (int row = 0; row < rows; row++) {
        size_t length = COLUMNS;
        while (length && canvas.cells[row][length - 1] == ' ')
            length--;
        g_string_append_len(out, canvas.cells[row], (gssize)length);
        g_string_append(out, "\n");
    }
    g_string_append(out, "\n");
    for (Seat seat = 0; seat < rules->seats; seat++)
        write_seat(game, &position, seat, out);
}
