/* The board of folio 89: a ring of points, with the hands in the corners and what is off in the middle. */
#include "api/views/layout/shapes.h"

/* Distances from the centre. */
enum { HANDS = 580, RIM = 484, NUMBERS = 458, SOCKETS = 390, INNER = 252, OFFS = 142 };
enum { LINE_START = 234, LINE_END = 200 };

enum { COUNTER_STEP = 48, SPOTS_PER_POINT = 3 };

/* Fractions lie between points. */
static double angle_of(const Rules *rules, double point)
{
    return (point - 0.5) * 360 / rules->points;
}

static Place point_at(const Rules *rules, int point)
{
    double angle = angle_of(rules, point);
    Place place = {polar(SOCKETS, angle), polar(-COUNTER_STEP, angle), .capacity = 3, .corners = MAX_CORNERS,
                   .label = polar(NUMBERS, angle)};
    enum { ARC = MAX_CORNERS / 2 };
    for (int i = 0; i < ARC; i++) {
        double along = angle_of(rules, point - 0.5 + i / (ARC - 1.0));
        place.outline[i] = polar(RIM, along);
        place.outline[MAX_CORNERS - 1 - i] = polar(INNER, along);
    }
    return place;
}

/* Each winds a little inward, so that they lie side by side. */
static void draw_line(const Rules *rules, int first_point, TrackLine *line)
{
    int length = rules->track_length + (rules->going_off == OFF_PAST_END ? 1 : -1);
    line->count = length * SPOTS_PER_POINT + 1;
    g_assert(line->count <= MAX_LINE_SPOTS);
    for (int i = 0; i < line->count; i++) {
        double progress = i / (line->count - 1.0);
        line->spots[i] = polar(LINE_START + (LINE_END - LINE_START) * progress,
                               angle_of(rules, first_point + length * progress));
    }
}

void layout_round(const Rules *rules, Layout *out)
{
    out->width = out->height = BOARD_SIZE;
    out->counter_radius = COUNTER_RADIUS;
    for (int point = 1; point <= rules->points; point++)
        out->points[point] = point_at(rules, point);
    int quarter = rules->points / 4;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        int first = point_of_step(rules, seat, 1), season = 4 * (first - 1) / rules->points;
        /* Counters go off from home, or else on reaching the points beyond the track. */
        int goal = first + rules->track_length - rules->home_length;
        out->hands[seat] = dish_at(polar(HANDS, 90 * season + 45), DISH_RADIUS);
        out->offs[seat] = dish_at(polar(OFFS, angle_of(rules, goal + (quarter - 1) / 2.0)), DISH_RADIUS);
        draw_line(rules, first, &out->lines[seat]);
    }
}
