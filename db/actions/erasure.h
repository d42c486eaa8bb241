/* Forgetting a player. */
#pragma once

#include "db/sql/db.h"

/* Withdraws the player from every unfinished game, then removes name, chat and tokens. */
void players_erase(Db *db, const char *id);
