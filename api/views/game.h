/* Games as clients see them. The JSON may point into what it shows. */
#pragma once

#include "db/games/games.h"
#include "engine/record/json.h"

/* The game's names must have been loaded. */
cJSON *view_game(const StoredGame *stored);

/* The same without `legal_moves`, for lists. */
cJSON *view_listed_game(const StoredGame *stored);
