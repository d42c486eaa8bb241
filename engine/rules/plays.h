/* The one turn search. A play is the run of moves that the holder makes with the dice. */
#pragma once

#include "engine/rules/contest.h"

typedef struct {
    int count;
    Move moves[MAX_DICE];
    Position position; /* after the moves */
    Dice dice;         /* still unplayed; empty once the game is won */
} Play;

/* The play of no moves, and a play one legal move longer. */
void play_begin(const Contest *contest, Play *play);
void play_extend(const Contest *contest, Play *play, Move move);

/* The moves that may come next; none if the play is whole. */
void play_continuations(const Contest *contest, const Play *play, MoveList *out);

/* Return false to stop the search. The play is the search's own, and changes once this returns. */
typedef bool PlayVisitor(const Play *play, void *context);

/* Visits one whole play for each distinct position and dice that the holder can leave. */
void plays_search(const Contest *contest, PlayVisitor *visit, void *context);

/* Whether the holder has no real choice. If so, `only` is a way to play. */
bool plays_forced(const Contest *contest, Play *only);
