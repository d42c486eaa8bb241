/* The board of folio 97: a side for each planet, whose captured counters lie before it. */
#include "api/views/layout/shapes.h"

/* Distances from the centre to a side. */
enum { RIM = 442, NUMBERS = 420, SOCKETS = 372, INNER = 258, LINE = 238, OFFS = 182, HANDS = 104 };

enum { SIDES = 7, SMALL_COUNTER_RADIUS = 23, SMALL_DISH_RADIUS = 38, COUNTER_STEP = 28 };

/* A heptagon reaches further towards its corner than towards its side, so its centre lies low. */
static const Spot CENTRE = {0, 23};

/* `share` is of the way along the side. */
static Spot on_side(int side, double share, double distance)
{
    double angle = 360.0 * side / SIDES;
    Spot outward = polar(distance, angle);
    Spot along = polar((2 * share - 1) * tan(M_PI / SIDES) * distance, angle + 90);
    return (Spot){CENTRE.x + outward.x + along.x, CENTRE.y + outward.y + along.y};
}

/* `across` the point is from 0 to 1. */
static Spot on_point(const Rules *rules, int point, double across, double distance)
{
    int per_side = rules->points / SIDES;
    return on_side((point - 1) / per_side, ((point - 1) % per_side + across) / per_side, distance);
}

static Place point_at(const Rules *rules, int point)
{
    Spot first = on_point(rules, point, 0.5, SOCKETS);
    Spot second = on_point(rules, point, 0.5, SOCKETS - COUNTER_STEP);
    return (Place){
        .first = first,
        .step = {second.x - first.x, second.y - first.y},
        .capacity = 3,
        .corners = 4,
        .outline = {on_point(rules, point, 0, RIM), on_point(rules, point, 1, RIM),
                    on_point(rules, point, 1, INNER), on_point(rules, point, 0, INNER)},
        .label = on_point(rules, point, 0.5, NUMBERS),
    };
}

void layout_heptagonal(const Rules *rules, Layout *out)
{
    out->width = out->height = BOARD_SIZE;
    out->counter_radius = SMALL_COUNTER_RADIUS;
    out->centre = out->dice = CENTRE;
    for (int point = 1; point <= rules->points; point++)
        out->points[point] = point_at(rules, point);
    for (Seat seat = 0; seat < rules->seats; seat++) {
        out->hands[seat] = dish_at(on_side(seat, 0.5, HANDS), SMALL_DISH_RADIUS);
        out->offs[seat] = dish_at(on_side(seat, 0.5, OFFS), SMALL_DISH_RADIUS);
        TrackLine *line = &out->lines[seat];
        for (int step = 1; step < rules->track_length; step++)
            line->spots[line->count++] = on_point(rules, point_of_step(rules, seat, step), 0.5, LINE);
    }
}
