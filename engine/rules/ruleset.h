/* A ruleset is data: traits that the shared code reads, and words for people. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_SEATS = 4,
    MAX_DICE = 3,
    MAX_FACES = 7,
    MAX_COUNTERS = 15,
    MAX_OPTIONS = 3,
    MAX_OPTION_VALUES = 2,
    POINTS = 24,
    HOME_POINTS = 6,
    HAND = 0,
    OFF = POINTS + 1,
    NONE = -1, /* no seat, or any other absent number */
    RULES_VERSION = 1,
};

typedef int Seat;

typedef enum {
    GOAL_REACH_END, /* a counter is off as soon as it passes the end of its track */
    GOAL_BEAR_OFF,  /* counters go off only once all are home */
    GOAL_PAIRS,     /* counters only enter, and pairs on half the track win */
} Goal;

typedef enum {
    CAPTURE_SINGLE,    /* a lone counter is taken; more close the point */
    CAPTURE_ODD_STACK, /* an odd stack is taken whole; an even one closes the point */
    CAPTURE_UNPAIRED,  /* an odd stack loses one counter; an even one closes the point */
} CaptureRule;

typedef struct {
    const char *label, *colour;
    uint8_t track[POINTS]; /* the points of the track in order, from where a 1 enters */
} SeatTraits;

/* What play depends on. */
typedef struct {
    const char *ruleset_id; /* set by variant_rules; it names the hard bot's weights */
    const SeatTraits *seat;
    int seats, counters, track_length, dice, faces;
    Goal goal;
    CaptureRule capture;
    bool must_capture;
    bool passes_dice;
    bool has_opening;
    /* Counters set out by point, for whoever begins and each seat after; null if all start in hand. */
    const uint8_t (*layout)[POINTS + 1];
} Rules;

typedef struct {
    const char *name, *label, *description;
    bool literal;                              /* its values are JSON numbers or booleans, not strings */
    const char *values[MAX_OPTION_VALUES + 1]; /* the default first; ends with null */
    const char *value_labels[MAX_OPTION_VALUES + 1];
    void (*apply)(Rules *rules, int choice);
} Option;

typedef struct {
    const char *title, *url;
} Source;

typedef enum { BOARD_ROUND, BOARD_RECTANGULAR } BoardShape;

/* Its lists end with null. */
typedef struct {
    const char *id, *name, *summary;
    const char *const *other_names;
    BoardShape board;
    bool clockwise;
    Rules rules;
    const Option *options[MAX_OPTIONS + 1]; /* sorted by name, the order in which they are hashed */
    const char *const *in_words;
    const Source *const *sources;
} Ruleset;

/* A ruleset with a value chosen for each option. All zero chooses the defaults. */
typedef struct {
    const Ruleset *ruleset;
    int choices[MAX_OPTIONS];
} Variant;

Rules variant_rules(const Variant *variant);

static inline Seat seat_after(const Rules *rules, Seat seat)
{
    return seat + 1 == rules->seats ? 0 : seat + 1;
}
