/* Games as clients see them. The JSON may point into what it shows. */
#pragma once

#include "base/json.h"
#include "db/games/games.h"
#include "db/store/settings.h"

/* The game's names must have been loaded. */
cJSON *view_game(const StoredGame *stored, const StoreSettings *settings);

/* The same without `legal_moves`, for lists. */
cJSON *view_listed_game(const StoredGame *stored, const StoreSettings *settings);

/* When the view will change with no write, as somebody's time away runs out; or NEVER. */
Millis view_game_good_until(const StoredGame *stored);
