/* Places, points and standings. */
#pragma once

#include "engine/tournament/tournament.h"

/* Points are counted in these parts, so that half a rival's share is whole at any size of table. */
enum { PARTS_PER_POINT = 120 };

typedef struct {
    int entrant; /* the id */
    int rank;    /* from 1; equals share one */
    int points;  /* in parts */
    int games, wins;
    int places;                 /* summed over the games */
    int meetings, rival_points; /* a rival counts once for each meeting */
} Score;

/* Whether each place is one more than the number of seats that are ahead of it. */
bool places_are_valid(const BySeat *places);

/* The places in a finished game. If it has no winner, those still playing tie, ahead of those who left. */
BySeat places_in_game(const Game *game);

/* Fills a Score for each entrant, best first. Tables with no result count for nothing. */
void scores_rank(const Tournament *tournament, Score out[MAX_ENTRANTS]);

double score_points(const Score *score);
double score_opposition(const Score *score);
double score_mean_place(const Score *score); /* of somebody who has played */
