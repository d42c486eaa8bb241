/* Where a board's parts are drawn. Each shape of board has a file here. They all work round the origin, with
 * y downward and seat 0 nearest the viewer; layout.c turns the result, and moves it into its frame. */
#pragma once

#include "engine/rules/ruleset.h"

#include <math.h>

enum {
    BOARD_SIZE = 1000,
    COUNTER_RADIUS = 37,
    DISH_RADIUS = 56,
    MAX_CORNERS = 8,
    MAX_LINE_SPOTS = 2 * MAX_OFF
};

typedef struct {
    double x, y;
} Spot;

/* A point or a dish. A point's outline is its edge at the rim, towards the next point, and then as many
 * corners back along its inner edge. */
typedef struct {
    Spot first, step; /* the centre of its first counter, and from there to the next */
    int capacity;     /* how many counters fit so */
    int corners;
    Spot outline[MAX_CORNERS];
    Spot label; /* of a point: where its number goes */
} Place;

/* The line along a seat's track. */
typedef struct {
    int count;
    Spot spots[MAX_LINE_SPOTS];
} TrackLine;

/* Room for a word beside the dishes of one kind. */
typedef struct {
    Spot spot;
    bool of_hands;
} Caption;

typedef struct {
    double width, height, counter_radius;
    Spot centre; /* about which it turns */
    Spot dice;
    Place points[MAX_POINTS + 1]; /* from 1 */
    Place hands[MAX_SEATS], offs[MAX_SEATS];
    TrackLine lines[MAX_SEATS];
    int caption_count;
    Caption captions[2 * MAX_SEATS];
} Layout;

/* Each fills a zeroed layout. */
void layout_rectangular(const Rules *rules, Layout *out);
void layout_round(const Rules *rules, Layout *out);
void layout_heptagonal(const Rules *rules, Layout *out);

/* Degrees are anticlockwise from the bottom. */
static inline Spot polar(double radius, double degrees)
{
    return (Spot){radius * sin(degrees * M_PI / 180), radius * cos(degrees * M_PI / 180)};
}

/* A dish that holds its counters in one low pile. */
static inline Place dish_at(Spot centre, double radius)
{
    Place dish = {.first = centre, .step = {0, -radius / 8}, .capacity = 3, .corners = MAX_CORNERS};
    for (int i = 0; i < MAX_CORNERS; i++) {
        Spot corner = polar(radius, 360.0 * i / MAX_CORNERS);
        dish.outline[i] = (Spot){centre.x + corner.x, centre.y + corner.y};
    }
    return dish;
}
