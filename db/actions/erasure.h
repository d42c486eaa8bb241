/* Forgetting a player. What they wrote goes at once. Their games, which may be thousands, are left a few at a
 * time afterwards, and they are listed as a leaver until that is done. */
#pragma once

#include "base/text.h"
#include "db/store/store.h"

/* Removes the player's name and all else that is theirs alone, and lists them as a leaver. */
void players_erase(Db *db, const char *id);

typedef struct {
    int64_t number; /* in the list */
    char player[ID_SIZE];
    GameNumber after; /* the last game that they have left */
    bool scrubbed;    /* their imports, and the details of their games, are gone */
    bool finished;    /* no game is left to try */
    bool held_back;   /* by a damaged game, which may be mended by the next start */
} Leaver;

/* The first leaver after the one numbered `after`, if any. */
bool leavers_next(Db *db, int64_t after, Leaver *out);

/* Removes some of their imports and details, withdraws them from the next few games, and waits for that.
 * `reader` is outside any transaction. False if the database has failed, and the same games are to be tried
 * again. */
bool leavers_leave_some(Store *store, Db *reader, Leaver *leaver);

/* Takes a Leaver off the list. */
WriteFunction leavers_strike_off;
