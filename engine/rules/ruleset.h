/* A ruleset is data: traits that the shared code reads, and words for people.
 *
 * A point is a place on the board, by the board's own number. A step is a place on one seat's track,
 * counted from 1. The hand is both point 0 and step 0; off is the point after the board's last. */
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_SEATS = 7,
    MAX_POINTS = 49,
    MAX_OFF = MAX_POINTS + 1,
    MAX_DICE = 3,
    MAX_FACES = 7,
    MAX_COUNTERS = 17,
    MAX_OPTIONS = 7,
    MAX_OPTION_VALUES = 7,
    HAND = 0,
};

typedef int Seat;

typedef enum {
    TRAVEL_ONWARD, /* towards the end of the track */
    TRAVEL_NONE,   /* a counter stays on the point where it entered */
    TRAVEL_ROUND,  /* the first step follows the last, for ever */
} Travel;

typedef enum {
    OFF_FROM_HOME, /* once all the seat's counters are home */
    OFF_PAST_END,  /* as soon as a counter passes the end of its track */
    OFF_BY_NUMBER, /* a die takes a counter off the step of its own number */
    OFF_NEVER,
} GoingOff;

typedef enum {
    CAPTURE_SINGLE,    /* a lone counter is taken; more close the point */
    CAPTURE_ODD_STACK, /* an odd stack is taken whole; an even one closes the point */
    CAPTURE_UNPAIRED,  /* an odd stack loses one counter; an even one closes the point */
    CAPTURE_NONE,      /* any rival counter closes its point */
} CaptureRule;

typedef struct {
    const char *label, *colour;
    uint8_t track[MAX_POINTS]; /* the point of each step, in order */
} SeatTraits;

/* How many counters a seat sets out on each step. The rest start in its hand. */
typedef struct {
    uint8_t on_step[MAX_POINTS + 1];
} Start;

/* What play depends on. A trait that is zero or false does not apply. */
typedef struct {
    const char *ruleset_id; /* set by variant_rules; it names the bots' weights */
    const SeatTraits *seat;
    const Start *start;           /* null if all start in hand */
    const Start *beginners_start; /* for the seat that begins, if it differs from the others' */
    int seats, counters, points, track_length, home_length;
    int dice, faces;
    Travel travel;
    GoingOff going_off;
    CaptureRule capture;
    uint8_t fixed_die;    /* the last die is not thrown, and always shows this */
    uint8_t stack_limit;  /* this many of a seat's own counters close a point to it */
    uint8_t single_until; /* up to this step, no move may end on the seat's own counter */
    uint8_t pairs_to_win;
    uint8_t counters_left_out; /* how many fewer `counters` are than a full set */
    bool has_opening;          /* nobody moves on until every hand has been emptied */
    bool piles;                /* the hand lies on top of the counters that are set out, one on each */
    bool must_capture;         /* a die that can capture has to */
    bool captures_for_good;    /* a captured counter goes off, and a seat with none left is out */
    bool waits_for_all;        /* nobody bears off until every seat is home */
    bool passes_dice;          /* dice that a seat cannot play go to the next that can */
    bool throws_again;         /* a throw with all its dice alike earns another turn */
    bool greatest_play;        /* a seat must spend as many pips as it can */
    bool failing;              /* a seat that cannot play its whole throw loses */
    bool barata;               /* a seat loses when it has more in hand than free steps to enter on */
    bool manna;                /* the game is drawn when nobody can ever move again */
    bool ranks_by_distance;    /* the losers rank by how far they had to go, not in turn order */
} Rules;

typedef struct {
    const char *name, *label, *description;
    bool literal;     /* its values are JSON numbers or booleans, not strings */
    bool added_later; /* than its ruleset's release, so that older records do not name it */
    bool house_rule;  /* it comes from no source */
    const char *values[MAX_OPTION_VALUES + 1]; /* the default first; ends with null */
    const char *value_labels[MAX_OPTION_VALUES + 1];
    void (*apply)(Rules *rules, int choice);
} Option;

typedef struct {
    const char *title, *url;
} Source;

typedef enum { BOARD_RECTANGULAR, BOARD_ROUND, BOARD_HEPTAGONAL } BoardShape;

/* Rulesets that are alike, for someone choosing among them. */
typedef struct {
    const char *id, *label, *description;
} Group;

/* What a game is like with its default options, from the simulator. docs/bots.md has the method. */
typedef struct {
    int turns;
    int luck; /* per cent: 100 if skill makes no difference, 0 if the better player always wins */
} Figures;

/* Its lists end with null. */
typedef struct {
    const char *id, *name;
    const char *summary; /* one line on what is special about it */
    const char *folio;
    bool reconstruction; /* the book gives too little to play by */
    const Group *group;
    Figures figures;
    const char *const *other_names;
    BoardShape board;
    bool clockwise;
    int version; /* the latest rules_version, which new games get */
    Rules rules;
    /* Turns the latest rules into those of an earlier version. Null while there is only one. */
    void (*revert)(Rules *rules, int version);
    const Option *options[MAX_OPTIONS + 1]; /* sorted by name, the order in which they are hashed */
    const Source *const *sources;
} Ruleset;

/* A ruleset with a value chosen for each option. All zero chooses the defaults. */
typedef struct {
    const Ruleset *ruleset;
    int choices[MAX_OPTIONS];
} Variant;

/* The rules of the latest version, and those of a game that is pinned to any version. */
Rules variant_rules(const Variant *variant);
Rules variant_rules_at(const Variant *variant, int version);

/* How many play. An option may change it, so a ruleset's own `rules.seats` is only the default. */
int variant_seats(const Variant *variant);

bool variant_has_house_rule(const Variant *variant);

/* Sets an option by its name and its value's text. False, with nothing changed, if either is unknown. */
bool variant_choose(Variant *variant, const char *name, const char *value);

/* Whether a game's record names this option. One that was added later is named only when it is not the
 * default, so that a record made before it existed is still written, and hashed, as it was. */
bool variant_records_option(const Variant *variant, int option);

/* Whether a counter can ever be in hand once the game has begun. */
bool rules_have_hand(const Rules *rules);

/* The step of `point` on the seat's track, or NONE if the track does not pass it. */
int step_of_point(const Rules *rules, Seat seat, int point);

static inline int point_of_step(const Rules *rules, Seat seat, int step)
{
    return step ? rules->seat[seat].track[step - 1] : HAND;
}

static inline int off_point(const Rules *rules)
{
    return rules->points + 1;
}

/* How many of the dice are really thrown. */
static inline int dice_thrown(const Rules *rules)
{
    return rules->dice - (rules->fixed_die > 0);
}

static inline Seat seat_after(const Rules *rules, Seat seat)
{
    return seat + 1 == rules->seats ? 0 : seat + 1;
}
