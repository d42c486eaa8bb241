/* Tells a cache whether what it read of a game still holds. Take a mark before reading the game, and what
 * was read is current for as long as freshness_holds says so. That turns false before a change can be
 * seen, and at times needlessly. Safe on any thread; start from {0}. */
#pragma once

#include "db/store/changes.h"

#include <stdatomic.h>

enum { FRESHNESS_SLOTS = 16384 }; /* games share them */

typedef struct {
    _Atomic int64_t ended;                                   /* transactions, whether committed or not */
    _Atomic int64_t changed_in[FRESHNESS_SLOTS], renamed_in; /* the last transaction that did so */
} Freshness;

int64_t freshness_mark(const Freshness *freshness);
bool freshness_holds(const Freshness *freshness, GameNumber game, int64_t mark);

/* For the writer, just before a commit and just after it. */
void freshness_outdate(Freshness *freshness, const Changes *changes);
void freshness_end_transaction(Freshness *freshness);
