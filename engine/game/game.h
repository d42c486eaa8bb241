/* The state of a game, which is what its events add up to. */
#pragma once

#include "engine/game/event.h"

typedef enum { GAME_WAITING, GAME_ACTIVE, GAME_FINISHED } GameStatus;

typedef enum {
    SEAT_OPEN,
    SEAT_INVITE,
    SEAT_CHALLENGED,
    SEAT_RESERVED, /* for the creator or a bot, between creation and the event that seats them */
    SEAT_TAKEN,
} SeatStatus;

typedef struct {
    SeatStatus status;
    bool offered_openly;
    char player[ID_SIZE]; /* who holds it or is meant to; else "" */
    int bot;              /* a BotLevel, or NONE */
    char entropy[ENTROPY_SIZE];
    int taken_at;             /* the seq of its seat_taken */
    int timeouts;             /* on its own turns, since its player last acted */
    LeaveReason left_because; /* once it has left */
} GameSeat;

/* What a timeout has set in motion for the seat that must act. */
typedef enum { OVERDUE_NOT, OVERDUE_STAND_IN, OVERDUE_FORFEIT } Overdue;

/* Start from {0} and apply game_created. */
typedef struct {
    int version;
    Digest head;
    Millis created_at, updated_at;
    GameStatus status;
    Terms terms;
    GameSeat seats[MAX_SEATS];
    bool creator_left_seat;
    Position given;  /* of no seats, unless the game was given one to start from */
    Contest contest; /* until turn 1, only its rules */
    int throws, undos;
    Millis handed_over_at;
    Overdue overdue;
    Result result;
    Digest secret; /* once revealed */
} Game;

extern const char *const GAME_STATUS_NAMES[];

/* Who begins, with the default filled in; NONE if the seats are to throw for it. */
Seat setup_first_seat(const Setup *setup);

/* The same for live play, history, import and audit. The event must be one that the game allows.
 * Before a taken_back, restore the contest from the undo stack (undo_stack.h). */
void game_apply(Game *game, const Event *event);

/* Whether the next event follows by rule, and if so what is known of it: all but the entropy of a
 * reserved seat, the throw for who begins and the secret. */
bool game_next_by_rule(const Game *game, Event *next);

/* Whether a seat has to roll or move now. */
bool game_awaits_seat(const Game *game);

/* The board to show. Before the start that is the usual start, unless it depends on who begins or another
 * position was given; then all the counters are in hand. */
Position game_position(const Game *game);

/* NEVER without a clock. */
Millis game_deadline(const Game *game);

/* The player whose turn it is, or null. */
const char *game_awaited_player(const Game *game);

bool game_seat_is_held_by(const Game *game, Seat seat, const char *player);
bool game_seat_is_kept_for(const Game *game, Seat seat, const char *player); /* a challenge still open */
bool game_keeps_seat_for(const Game *game, const char *player);
bool game_seat_is_playing(const Game *game, Seat seat);
bool game_player_is_playing(const Game *game, const char *player);

/* The first seat that has the same player as `seat`, which may be that seat itself. */
Seat game_first_seat_like(const Game *game, Seat seat);

/* The seq at which the player took the earliest seat that is still theirs, or 0. */
int game_seated_since(const Game *game, const char *player);

/* How many different people have not left. */
int game_people_playing(const Game *game);

/* Whether a person keeps another waiting, with no clock to end the wait. */
bool game_is_claimable(const Game *game);

/* Whether seats have been taken and freed so often that no more may be taken. That keeps every log within
 * what an import accepts. */
bool game_has_too_many_seat_changes(const Game *game);

/* Whether anyone but `player` sits in it, or is challenged to. */
bool game_has_another_person(const Game *game, const char *player);

/* Whether one player holds every seat. */
bool game_is_all_held_by(const Game *game, const char *player);

/* Whether it has manual dice and one player in every seat: the record of a game at a real board. */
bool game_has_single_recorder(const Game *game);

/* The longest that a wall clock may be set back and be ignored. */
#define SMALL_CLOCK_JUMP SECOND
