/* Who has won most. Each game that counts leaves a placing for each of its people, and the placings of
 * players are kept summed, so that the standings of a whole server or ruleset cost the same however many
 * games there are. Any other filter sums the placings of the games that it lets through. */
#pragma once

#include "db/games/filter.h"
#include "db/games/games.h"
#include "db/store/batch.h"

typedef struct {
    char player[ID_SIZE]; /* "" for a name from a game's details */
    char name[DETAILS_TEXT_SIZE];
    int games, wins;
    int placed; /* games that were not drawn */
    int64_t places;
} Standing;

/* To three decimals. It must have been placed at least once. */
double standing_mean_place(const Standing *standing);

/* Fills `out` with at most `max`, after the first `skipped`, and returns how many. */
int standings_page(Db *db, const GameFilter *filter, int64_t skipped, Standing *out, int max);

/* Replaces what a finished game adds to the standings. */
void standings_write(Db *db, const StoredGame *stored);

/* Whether the stored placings are the ones that standings_write would leave. */
bool standings_agree(Db *db, const StoredGame *stored);

/* Sums the placings afresh, after games have been lost or the file has been edited. */
WriteFunction standings_recount;
