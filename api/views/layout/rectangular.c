/* The board of four tables. Its points run from right to left along the bottom, then back along the top. */
#include "api/views/layout/shapes.h"

enum { HEIGHT = 960, HALF_WIDTH = 480, BAR = 24, FULL_POINT_WIDTH = 78 };

/* Distances from the row of dice. */
enum { DISHES = 416, RIM = 364, NUMBERS = 342, SOCKETS = 282, INNER = 84, LINE = 60 };

enum { COUNTER_STEP = 38, DISH_WIDTH = 132, CAPTION_WIDTH = 236, BEND_STROKES = 12 };

static double point_width(const Rules *rules)
{
    return (2 * HALF_WIDTH - BAR) / (rules->points / 2.0);
}

/* 1 for the bottom row, and -1 for the top. */
static int row_of(const Rules *rules, int point)
{
    return point <= rules->points / 2 ? 1 : -1;
}

static double x_of(const Rules *rules, int point)
{
    int columns = rules->points / 2, column = point <= columns ? columns - point : point - columns - 1;
    return -HALF_WIDTH + (column + 0.5) * point_width(rules) + (column >= columns / 2 ? BAR : 0);
}

static Place point_at(const Rules *rules, int point)
{
    double row = row_of(rules, point), x = x_of(rules, point), half = row * point_width(rules) / 2;
    return (Place){
        .first = {x, row * SOCKETS},
        .step = {0, -row * COUNTER_STEP},
        .capacity = 5,
        .corners = 4,
        .outline = {{x + half, row * RIM},
                    {x - half, row * RIM},
                    {x - half, row * INNER},
                    {x + half, row * INNER}},
        .label = {x, row * NUMBERS},
    };
}

/* Where a track crosses to the other row, its line makes a half circle. */
static void draw_line(const Rules *rules, Seat seat, TrackLine *line)
{
    for (int step = 1; step <= rules->track_length; step++) {
        int before = point_of_step(rules, seat, MAX(step - 1, 1)), point = point_of_step(rules, seat, step);
        int after = point_of_step(rules, seat, MIN(step + 1, rules->track_length));
        int row = row_of(rules, point);
        double x = x_of(rules, point), heading = x > x_of(rules, before) ? 1 : -1;
        for (int i = 0; row_of(rules, after) != row && i <= BEND_STROKES; i++) {
            Spot turn = polar(LINE, 180.0 * i / BEND_STROKES);
            line->spots[line->count++] =
                (Spot){x + heading * (turn.x - point_width(rules) / 2), row * turn.y};
        }
        if (row_of(rules, before) == row && row_of(rules, after) == row)
            line->spots[line->count++] = (Spot){x, row * LINE};
    }
}

enum { CORNERS = 4 };

static int corner_by(const Rules *rules, int point)
{
    return 2 * (row_of(rules, point) > 0) + (x_of(rules, point) > 0);
}

/* The next free spot in the row of dishes, from a corner inward. */
static Spot reserve(double taken[CORNERS], int corner, double width)
{
    double from_middle = HALF_WIDTH - taken[corner] - width / 2;
    taken[corner] += width;
    return (Spot){corner % 2 ? from_middle : -from_middle, corner / 2 ? DISHES : -DISHES};
}

/* Sets the hands, or the dishes for what is off, in the corners by which their counters come or go. */
static void set_dishes(const Rules *rules, bool hands, bool captioned, double taken[CORNERS], Layout *out)
{
    bool has_dish[CORNERS] = {0};
    for (Seat seat = 0; seat < rules->seats; seat++) {
        int corner = corner_by(rules, point_of_step(rules, seat, hands ? 1 : rules->track_length));
        (hands ? out->hands : out->offs)[seat] = dish_at(reserve(taken, corner, DISH_WIDTH), DISH_RADIUS);
        has_dish[corner] = true;
    }
    for (int corner = 0; captioned && corner < CORNERS; corner++)
        if (has_dish[corner])
            out->captions[out->caption_count++] = (Caption){reserve(taken, corner, CAPTION_WIDTH), hands};
}

static bool plays_on_left(const Rules *rules)
{
    for (Seat seat = 0; seat < rules->seats; seat++)
        for (int step = 1; step <= rules->track_length; step++)
            if (x_of(rules, point_of_step(rules, seat, step)) < 0)
                return true;
    return false;
}

void layout_rectangular(const Rules *rules, Layout *out)
{
    out->width = BOARD_SIZE;
    out->height = HEIGHT;
    out->counter_radius = COUNTER_RADIUS * point_width(rules) / FULL_POINT_WIDTH;
    out->dice.x = plays_on_left(rules) ? 0 : -HALF_WIDTH / 2;
    for (int point = 1; point <= rules->points; point++)
        out->points[point] = point_at(rules, point);
    for (Seat seat = 0; seat < rules->seats; seat++)
        draw_line(rules, seat, &out->lines[seat]);

    /* Dishes that a real board would not have come last, and get no caption. */
    double taken[CORNERS] = {0};
    bool has_hands = rules_have_hand(rules) && !rules->piles;
    if (has_hands)
        set_dishes(rules, true, true, taken, out);
    set_dishes(rules, false, rules->going_off != OFF_NEVER, taken, out);
    if (!has_hands)
        set_dishes(rules, true, false, taken, out);
}
