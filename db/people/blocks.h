/* Whom each player wants nothing from. A block goes one way, and ends no game. */
#pragma once

#include "db/sql/db.h"

enum { MAX_BLOCKS = 1000 };

/* Doing either again changes nothing. */
bool blocks_add(Db *db, const char *blocker, const char *player, Fault *fault);
void blocks_remove(Db *db, const char *blocker, const char *player);

bool blocks_exist(Db *db, const char *blocker, const char *player);

/* Refuses `player` if `blocker` has blocked them.  */
bool blocks_allow(Db *db, const char *blocker, const char *player, const char *message_id, Fault *fault);
