/* Declining, for a player who has blocked somebody, the challenges that were already waiting. */
#pragma once

#include "db/games/games.h"

/* Declines a few of those in games after number `after`. Returns the number to go on from, or 0 once there
 * are no more. */
GameNumber challenges_decline_some(Db *db, const char *player, const char *challenger, GameNumber after);
