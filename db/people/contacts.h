/* The lists of other people that a player has: those played, and those blocked. */
#pragma once

#include "db/people/players.h"

typedef struct {
    Player player;
    char game[ID_SIZE]; /* the latest that they shared, in the list of those played */
    int64_t place[2];   /* in its list */
} Contact;

/* Fills `out` with up to `max`, latest first, and returns how many. `after` is zeros at first. */
typedef int ContactList(Db *db, const char *player, const int64_t after[2], Contact *out, int max);

/* It reads all the player's games. Those erased, and those whom the player has blocked, are left out. */
ContactList contacts_played;

ContactList contacts_blocked;

/* Whether the two have begun a game together. */
bool contacts_have_played(Db *db, const char *player, const char *other);
