/* Looking ahead: the mean over every throw to come of the best play of it. The expert bot, hints and analysis
 * all ask here. Effort is counted in positions, not time, so the same question always gets the same answer.
 */
#pragma once

#include "engine/bots/search/evaluation.h"

typedef struct Search Search;

/* A search serves one game, on one thread at a time. Null if the ruleset has no weights. */
Search *search_new(const Rules *rules);
void search_free(Search *search);

enum { MAX_RANKED = 12 };

/* Fills `out` with the holder's best plays, best first, and returns how many. The holder must have a move. */
int search_rank(Search *search, const Contest *contest, RankedPlay out[MAX_RANKED]);

/* The chances after any whole play of the contest that was last ranked, evaluated as closely as the best
 * were.
 */
Chances search_play(Search *search, const Contest *contest, const Play *play);

/* The chances at any moment, looking one throw ahead. */
Chances search_chances(Search *search, const Contest *contest);

/* How much better each seat's chance is after `thrown` than in the mean of all throws. A seat must be about
 * to roll. */
void search_luck(Search *search, const Contest *contest, Dice thrown, double by_seat[MAX_SEATS]);
