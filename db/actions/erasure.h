/* Forgetting a player. What they wrote goes at once. Their games, which may be thousands, are left a few at a
 * time afterwards, and they are listed as a erasure until that is done. */
#pragma once

#include "base/text.h"
#include "db/store/store.h"

/* Removes the player's name and all else that is theirs alone, and lists them as a erasure. */
void players_erase(Db *db, const char *id);

typedef struct {
    int64_t number; /* in the list */
    char player[ID_SIZE];
    GameNumber after; /* the last game that they have left */
    bool scrubbed;    /* their imports, and the details of their games, are gone */
    bool finished;    /* no game is left to try */
    bool held_back;   /* by a damaged game, which may be mended by the next start */
} PendingErasure;

/* The first erasure after the one numbered `after`, if any. */
bool erasures_next(Db *db, int64_t after, PendingErasure *out);

/* Removes some of their imports and details, withdraws them from the next few games, and waits for that.
 * `reader` is outside any transaction. False if the database has failed, and the same games are to be tried
 * again. */
bool erasures_continue(Store *store, Db *reader, PendingErasure *erasure);

/* Takes a PendingErasure off the list. */
WriteFunction erasures_finish;
