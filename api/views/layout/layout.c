#include "api/views/layout/layout.h"

#include "api/views/layout/shapes.h"

/* From a layout's own coordinates to those that are served. */
typedef struct {
    double degrees; /* clockwise */
    Spot centre, frame_centre;
} Placement;

static Spot turned(const Placement *placement, Spot spot)
{
    Spot unit = polar(1, placement->degrees);
    return (Spot){spot.x * unit.y - spot.y * unit.x, spot.x * unit.x + spot.y * unit.y};
}

static Spot placed(const Placement *placement, Spot spot)
{
    spot = turned(placement, (Spot){spot.x - placement->centre.x, spot.y - placement->centre.y});
    return (Spot){spot.x + placement->frame_centre.x, spot.y + placement->frame_centre.y};
}

/* To a tenth. Adding zero turns -0 into 0. */
static cJSON *view_length(double length)
{
    return json_real(round(length * 10) / 10 + 0.0);
}

static cJSON *view_spot(const Placement *placement, Spot spot)
{
    spot = placed(placement, spot);
    cJSON *json = json_object();
    json_put(json, "x", view_length(spot.x));
    json_put(json, "y", view_length(spot.y));
    return json;
}

static cJSON *view_corners(const Placement *placement, const Spot *spots, int count)
{
    cJSON *list = json_array();
    for (int i = 0; i < count; i++) {
        Spot spot = placed(placement, spots[i]);
        cJSON *pair = json_push(list, json_array());
        json_push(pair, view_length(spot.x));
        json_push(pair, view_length(spot.y));
    }
    return list;
}

static cJSON *view_place(const Placement *placement, const char *kind, int number, const Place *place)
{
    Spot step = turned(placement, place->step);
    cJSON *json = json_object();
    json_put(json, kind, json_int(number));
    json_put_members(json, view_spot(placement, place->first));
    json_put(json, "dx", view_length(step.x));
    json_put(json, "dy", view_length(step.y));
    json_put(json, "capacity", json_int(place->capacity));
    json_put(json, "outline", view_corners(placement, place->outline, place->corners));
    return json;
}

static void put_places(cJSON *json, const Rules *rules, const Layout *layout, const Placement *placement)
{
    cJSON *points = json_put(json, "points", json_array());
    for (int point = 1; point <= rules->points; point++) {
        const Place *place = &layout->points[point];
        json_put(json_push(points, view_place(placement, "point", point, place)), "label",
                 view_spot(placement, place->label));
    }
    cJSON *hands = json_put(json, "hands", json_array()), *offs = json_put(json, "offs", json_array());
    for (Seat seat = 0; seat < rules->seats; seat++) {
        json_push(hands, view_place(placement, "seat", seat, &layout->hands[seat]));
        json_push(offs, view_place(placement, "seat", seat, &layout->offs[seat]));
    }
}

static void put_marks(cJSON *json, const Rules *rules, const Layout *layout, const Placement *placement)
{
    json_put(json, "dice", view_spot(placement, layout->dice));
    cJSON *tracks = json_put(json, "tracks", json_array());
    for (const TrackLine *line = layout->lines; line < layout->lines + rules->seats; line++)
        json_push(tracks, view_corners(placement, line->spots, line->count));
    cJSON *captions = json_put(json, "captions", json_array());
    for (const Caption *caption = layout->captions; caption < layout->captions + layout->caption_count;
         caption++)
        json_put(json_push(captions, view_spot(placement, caption->spot)), "of",
                 json_word(caption->of_hands ? "hands" : "offs"));
}

cJSON *view_layout(const Variant *variant, Seat viewer, bool portrait)
{
    /* Seats sit in turn order, anticlockwise, at a board's sides. */
    static const struct {
        void (*fill)(const Rules *rules, Layout *out);
        int sides;
    } shapes[] = {
        [BOARD_RECTANGULAR] = {layout_rectangular, 2},
        [BOARD_ROUND] = {layout_round, 4},
        [BOARD_HEPTAGONAL] = {layout_heptagonal, 7},
    };
    Rules rules = variant_rules(variant);
    g_autofree Layout *layout = g_new0(Layout, 1);
    shapes[variant->ruleset->board].fill(&rules, layout);

    bool on_end = portrait && layout->width > layout->height;
    Spot size = on_end ? (Spot){layout->height, layout->width} : (Spot){layout->width, layout->height};
    Placement placement = {
        .degrees = 360.0 * viewer / shapes[variant->ruleset->board].sides + (on_end ? 90 : 0),
        .centre = layout->centre,
        .frame_centre = {size.x / 2 + layout->centre.x, size.y / 2 + layout->centre.y},
    };
    cJSON *json = json_object();
    json_put(json, "width", view_length(size.x));
    json_put(json, "height", view_length(size.y));
    json_put(json, "counter_radius", view_length(layout->counter_radius));
    put_places(json, &rules, layout, &placement);
    put_marks(json, &rules, layout, &placement);
    return json;
}
