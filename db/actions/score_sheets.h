/* Making an ordinary game of a score sheet. Its events are decided beforehand, off the writer's thread. */
#pragma once

#include "db/games/import.h"

/* Start from {0}, and free its `import`. */
typedef struct {
    char id[ID_SIZE];
    bool public;
    Import import;
} ScoredGame;

/* `player` creates the game, and holds every seat. */
bool scored_game_prepare(const GString *sheet, const char *player, ScoredGame *out, Fault *fault);

bool scored_game_store(Db *db, const ScoredGame *scored, GameNumber *number, Fault *fault);
