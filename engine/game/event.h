/* The events of the log, as plain values. */
#pragma once

#include "base/digest.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "engine/bots/levels/bots.h"

#include <glib.h>

enum {

    ENTROPY_SIZE = 65,
    MAX_TURN_SECONDS = 30 * 24 * 3600,
    MAX_UNDOS = 1000,
    MAX_TOSS_ROUNDS = 40, /* more ties in a row than that come once in 10^31 games */
};

typedef enum { OFFER_ME, OFFER_INVITE, OFFER_OPEN, OFFER_PLAYER, OFFER_BOT } OfferKind;

/* Whom the creator means a seat for. */
typedef struct {
    OfferKind kind;
    int bot;
    char player[ID_SIZE];
} SeatOffer;

typedef struct {
    int count;
    SeatOffer seats[MAX_SEATS];
} SeatOffers;

enum { DICE_SERVER, DICE_MANUAL };
enum { TIMEOUT_BOT, TIMEOUT_FORFEIT };

/* What is settled at creation and matters for as long as the game runs. */
typedef struct {
    char creator[ID_SIZE];
    Variant variant;
    int rules_version;
    int dice_source;
    Digest commitment;
    Seat first_seat; /* NONE: throw for it */
    bool autoplay;
    int turn_seconds; /* NONE: no clock */
    int on_timeout;
} Terms;

typedef struct {
    char game[ID_SIZE];
    Terms terms;
    SeatOffers offers;
    Position position; /* of no seats, unless one was given */
} Setup;

/* The throw for who begins: a die a seat in each round, 0 for a seat that did not throw. */
typedef struct {
    uint8_t rounds, seats;
    uint8_t pips[MAX_TOSS_ROUNDS][MAX_SEATS];
} Toss;

/* Whose turn it is, and with which dice. */
typedef struct {
    int number;
    Seat roller, holder;
    Dice dice; /* empty until the roll */
} Turn;

typedef enum {
    EVENT_GAME_CREATED,
    EVENT_SEAT_TAKEN,
    EVENT_SEAT_FREED,
    EVENT_GAME_STARTED,
    EVENT_DICE_ROLLED,
    EVENT_MOVED,
    EVENT_DICE_PASSED,
    EVENT_DICE_LAPSED,
    EVENT_TIMED_OUT,
    EVENT_SEAT_LEFT,
    EVENT_GAME_FINISHED,
    EVENT_TAKEN_BACK,
} EventType;

typedef enum { BY_PLAYER, BY_BOT, BY_AUTO } Actor;
typedef enum { LEFT_RESIGNED, LEFT_TIMEOUT, LEFT_NO_COUNTERS, LEFT_ABSENT } LeaveReason;

/* Texts and lists are zero beyond their ends, so that fields can be compared as bytes. */
typedef struct {
    int seq;
    EventType type;
    Millis at;
    Digest hash;
    Seat seat;
    union {
        struct {
            Actor by;
            Dice dice;
            int roll;
            Seat to_seat;
            Move move;
            LeaveReason left_because;
        };
        struct {
            char player[ID_SIZE]; /* "" for a bot */
            char entropy[ENTROPY_SIZE];
            int bot; /* a BotLevel, or NONE */
        };
        struct {
            Seat first_seat;
            Toss toss;
        };
        struct {
            Result result;
            Digest secret;
        };
        struct {
            int undone; /* the seq of the roll or move that is taken back */
            Turn turn;
            Position position; /* laid out as on the largest board, since the event names no ruleset */
        };
        Setup setup;
    };
} Event;

/* The contract's words for the values above; each list ends with null. */
extern const char *const EVENT_NAMES[];
extern const char *const ACTOR_NAMES[];
extern const char *const LEAVE_REASON_NAMES[];
extern const char *const END_REASON_NAMES[];
extern const char *const DICE_SOURCE_NAMES[];
extern const char *const ON_TIMEOUT_NAMES[];
extern const char *const OFFER_PREFIXES[];

void turn_of(const Contest *contest, Turn *out);

/* Zeroes all of `event`, which an initializer does not promise for a union, and begins it. */
void event_begin(Event *event, EventType type, Seat seat);

/* An array of Event. */
GArray *events_new(void);

static inline Event *events_at(const GArray *events, guint index)
{
    return &g_array_index(events, Event, index);
}
