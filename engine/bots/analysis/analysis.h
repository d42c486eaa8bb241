/* What happened in a game: for each turn, how good the play was and how lucky the dice. It needs only the
 * log, never the secret. The work is done a turn at a time, so that a caller can show progress or stop. */
#pragma once

#include "engine/game/game.h"
#include "engine/game/mainline.h"

typedef struct {
    int count;
    Move moves[MAX_DICE];
} Moves;

/* One seat's finished play of the dice that it held, whether it threw them or they were passed to it. */
typedef struct {
    int seq;    /* of the event that gave the dice */
    int number; /* of the game's turn */
    Seat seat;
    Dice dice;
    Moves played, best;
    bool had_choice;
    double loss;     /* the chance of winning that `played` gives up against `best` */
    double luck;     /* what the throw gave the roller over the mean of all throws; 0 for passed dice */
    Chances chances; /* afterwards */
} AnalysedTurn;

typedef struct {
    int decisions;
    double loss, luck; /* summed */
} SeatSummary;

typedef struct {
    Rules rules;
    int count, done;
    GArray *turns; /* of AnalysedTurn: `count` are whole, and the first `done` have been evaluated */
    SeatSummary seats[MAX_SEATS];
    /* The rest is private. */
    GArray *mainline;
    int events_applied;
    Game game;

    bool in_turn;   /* turns[count] has begun, and is not yet finished */
    GArray *starts; /* one for each turn */
    Search *search;
    int seats_playing;
} Analysis;

Analysis *analysis_new(void);

/* Before any turn is evaluated, give every event of a valid log, in order, in each of these passes. The first
 * finds what was taken back, which the second then skips. */
enum { ANALYSIS_PASSES = 2 };
void analysis_read(Analysis *analysis, int pass, const Event *event);

/* Evaluates the next turn. False if there was none left. */
bool analysis_advance(Analysis *analysis);

void analysis_free(Analysis *analysis);
