/* Erasing a player. Their name, tokens and chat go at once. Their games, which may be thousands, are handled
 * in batches afterwards; until then the erasure is pending, in the table `leavers`. */
#pragma once

#include "db/store/store.h"

/* Removes the player's name and all else that is theirs alone, and adds a pending erasure. */
void players_erase(Db *db, const char *id);

typedef struct {
    int64_t number; /* in the list */
    char player[ID_SIZE];
    GameNumber after;    /* the last game that they have left */
    bool details_erased; /* their imports, and the details of their games, are gone */
    bool finished;       /* no game is left to try */
    bool met_damage;     /* a damaged game was skipped, so the next start tries again */
} PendingErasure;

/* The first erasure after the one numbered `after`, if any. */
bool erasures_next(Db *db, int64_t after, PendingErasure *out);

/* Removes some of their imports and details, withdraws them from the next few games, and waits for that.
 * `reader` is outside any transaction. False if the database has failed, and the same games are to be tried
 * again. */
bool erasures_continue(Store *store, Db *reader, PendingErasure *erasure);

/* Takes a PendingErasure off the list. */
WriteFunction erasures_finish;
