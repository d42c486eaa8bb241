#include "engine/archive/drawing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { POINTS = 24, HOME_POINTS = 6, COLUMNS = 76, ROWS = 25, CELL_SIZE = 24 };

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
static void on_circle(double point, double radius, int at[2])
{
    double angle = (point - 0.5) * 2 * M_PI / POINTS;
    at[0] = (int)lround((COLUMNS - 1) / 2.0 + 2.7 * radius * cos(angle));
    at[1] = (int)lround((ROWS - 1) / 2.0 - radius * sin(angle));
}

static int draw_round(Canvas *canvas, const Rules *rules, const Position *position)
{
    int outer[2], inner[2];
    for (int point = 1; point <= POINTS; point++) {
        on_circle(point, 12, outer);
        on_circle(point, 9.8, inner);
        put_point(canvas, rules, position, point, outer, inner);
    }
    for (Seat seat = 0; seat < rules->seats; seat++) {
        on_circle(rules->seat[seat].track[0] + 2.5, 5, inner);
        put_centred(canvas, inner[0], inner[1], rules->seat[seat].label);
    }
    return ROWS;
}

static int draw_rectangular(Canvas *canvas, const Rules *rules, const Position *position)
{
    enum { HEIGHT = 7, WIDTH = 69, PITCH = 5, HALF = POINTS / 2 };
    for (int row = 1; row < HEIGHT - 1; row++) {
        bool edge = row == 1 || row == HEIGHT - 2;
        memset(canvas->cells[row], edge ? '-' : ' ', WIDTH);
        for (int column = 0; column < WIDTH; column += WIDTH / 2)
            canvas->cells[row][column] = edge ? '+' : '|';
    }
    for (int point = 1; point <= POINTS; point++) {
        bool top = point > HALF;
        int place = top ? point - HALF - 1 : HALF - point;
        int column = 4 + place * PITCH + (place >= HOME_POINTS ? 4 : 0);
        put_point(canvas, rules, position, point, (int[]){column, top ? 0 : HEIGHT - 1},
                  (int[]){column, top ? 2 : HEIGHT - 3});
    }
    return HEIGHT;
}

void drawing_write(const Game *game, Buffer *out)
{
    const Rules *rules = &game->contest.rules;
    Position position = game_position(game);
    Canvas canvas;
    memset(&canvas, ' ', sizeof canvas);
    bool round = game->terms.variant.ruleset->board == BOARD_ROUND;
    int rows = round ? draw_round(&canvas, rules, &position) : draw_rectangular(&canvas, rules, &position);
    for (int row = 0; row < rows; row++) {
        size_t length = COLUMNS;
        while (length && canvas.cells[row][length - 1] == ' ')
            length--;
        buffer_add(out, canvas.cells[row], length);
        buffer_add_text(out, "\n");
    }
    buffer_add_text(out, "\n");
    for (Seat seat = 0; seat < rules->seats; seat++) {
        buffer_printf(out, "%.2s  %-8s%2d in hand, %2d off", rules->seat[seat].label, rules->seat[seat].label,
                      position.counters[seat][HAND], position.counters[seat][position.off]);
        if (contest_has_left(&game->contest, seat))
            buffer_add_text(out, ", has left");
        else if (game_awaits_seat(game) && seat == game->contest.holder)
            buffer_add_text(out, game->contest.dice.count ? ", to move" : ", to roll");
        buffer_add_text(out, "\n");
    }
}
