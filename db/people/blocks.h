/* Whom each player wants nothing from. A block goes one way, and ends no game. */
#pragma once

#include "db/sql/db.h"

bool blocks_exist(Db *db, const char *blocker, const char *player);

/* Refuses `player` if `blocker` has blocked them. `deed` completes "so you cannot ...". */
bool blocks_allow(Db *db, const char *blocker, const char *player, const char *deed, Fault *fault);
