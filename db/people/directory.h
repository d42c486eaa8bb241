/* The players as the operator sees them, with enough to tell apart two of the same name. */
#pragma once

#include "db/people/players.h"

typedef struct {
    Player player;
    Millis created_at;
    Millis last_used_at; /* of any token, to the day; or NEVER */
    int games;
    bool suspended;
} DirectoryEntry;

/* Refuses an id that names nobody, or somebody erased. */
bool directory_find(Db *db, const char *id, DirectoryEntry *out, Fault *fault);

/* Fills `out` with at most `max` players who have `wanted` as their id or, when folded, in their name. It
 * goes on from the id in `place`, and leaves there the one to go on from, or "" at the end. It reads only so
 * many names, so it may find none before the end. */
int directory_search(Db *db, const char *wanted, char place[ID_SIZE], DirectoryEntry *out, int max);
