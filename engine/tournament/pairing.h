/* Who sits with whom in the next round. The same tournament and seed always give the same pairing. */
#pragma once

#include "engine/tournament/tournament.h"

typedef struct {
    int table_count, bye_count;
    BySeat tables[MAX_ENTRANTS / 2];
    int byes[MAX_SEATS];
} Pairing;

/* How many tables the next round would have; 0 if too few entrants are present. */
int pairing_table_count(const Tournament *tournament);

/* The rounds in which those present would all play all at two seats, within the limits of a tournament. */
int pairing_all_play_all(const Tournament *tournament);

/* The tournament must have a round left, and enough entrants for a table. It takes up to half a second. */
void pairing_next(const Tournament *tournament, Pairing *out);
