/* Tells a cache whether what it read of a game still holds. Take a mark before reading the game, and what
 * was read is current for as long as cache_validity_holds says so. That turns false before a change can be
 * seen, and at times needlessly. Safe on any thread; start from {0}. */
#pragma once

#include "db/store/changes.h"

#include <stdatomic.h>

enum { VALIDITY_SLOTS = 16384 }; /* games share them */

typedef struct {
    _Atomic int64_t ended;                                  /* transactions, whether committed or not */
    _Atomic int64_t changed_in[VALIDITY_SLOTS], renamed_in; /* the last transaction that did so */
} CacheValidity;

int64_t cache_validity_mark(const CacheValidity *validity);
bool cache_validity_holds(const CacheValidity *validity, GameNumber game, int64_t mark);

/* For the writer, just before a commit and just after it. */
void cache_validity_invalidate(CacheValidity *validity, const Changes *changes);
void cache_validity_end_transaction(CacheValidity *validity);
