/* Tables as RFC 4180 has them, made to open rightly in a spreadsheet. */
#pragma once

#include "db/games/standings.h"

/* Each begins a file with its header. */
void csv_begin_games(Buffer *out);
void csv_begin_standings(Buffer *out);

/* The game's names must have been loaded. */
void csv_add_game(Buffer *out, const StoredGame *stored);
void csv_add_standing(Buffer *out, const Standing *standing);
