/* Turns a command into events. */
#pragma once

#include "engine/formats/record/details.h"
#include "engine/game/requirements.h"

typedef enum {
    COMMAND_CREATE,
    COMMAND_TAKE_SEAT,
    COMMAND_FREE_SEAT,
    COMMAND_CANCEL,
    COMMAND_ROLL,
    COMMAND_MOVE,
    COMMAND_RESIGN,
    COMMAND_WITHDRAW, /* cancel, free or resign whatever the player has in the game */
    COMMAND_TIME_OUT,
    COMMAND_ACCEPT,   /* take every seat that is kept for the player, if there is any */
    COMMAND_CLAIM,    /* put out the seat to act, as absent */
    COMMAND_CALL_OFF, /* abandon or cancel the game: the server has its players' consent, or needs none */
    COMMAND_UNDO,
    COMMAND_NONE, /* for a change outside the log, which is never decided here */
} CommandKind;

typedef struct {
    CommandKind kind;
    char player[ID_SIZE]; /* who asks; "" for the server's own bots and clock */
    int expected_version;
    Seat seat;
    int bot;
    bool invited; /* the player gave the right code */
    char entropy[ENTROPY_SIZE];
    Dice dice; /* typed in */
    AskedMoves moves;
    MoveList *legal_instead; /* if not null, it gets the legal moves when one of `moves` is refused */
    Setup setup;
    const Details *details; /* to be kept beside the log of a new game, or null */

    /* What the server knows from outside the log. */
    Millis claimable_at;
    bool turn_restarted;            /* so its time is up, even if the log's deadline is yet to come */
    const UndoEntry *last_undoable; /* what an undo takes back, or null */
} Command;

/* A command with every optional part absent. */
Command command_new(CommandKind kind, const char *player);

/* Carries out `command`, then all that follows by rule or by autoplay. The events, numbered, timed
 * and chained, are applied to `game` and added to `out`. A refusal changes neither. */
bool game_decide(Game *game, const Command *command, const Digest *secret, Millis now, GArray *out,
                 Fault *fault);
