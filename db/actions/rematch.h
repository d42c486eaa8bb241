/* Playing a game again. A finished game names its rematch, so all who ask come to the same table. */
#pragma once

#include "db/actions/commands.h"

/* Whether the player may ask for a rematch of this game. */
bool rematch_require_allowed(const StoredGame *played, const char *player, Fault *fault);

/* Loads the rematch, if there is one that has not been cancelled, which `found` says. */
bool rematch_find(Db *db, const StoredGame *played, StoredGame *out, bool *found, Fault *fault);

/* Makes the rematch, which `created` then says, or else takes any seats that it keeps for the player. `asked`
 * has the player and the entropy. `stored` is the game that was played, and becomes the rematch. */
bool rematch_join(Db *db, StoredGame *stored, const Command *asked, bool *created, GArray *events,
                  Fault *fault);
