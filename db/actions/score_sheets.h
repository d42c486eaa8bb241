/* Making an ordinary game of a score sheet. Its events are decided beforehand, off the writer's thread. */
#pragma once

#include "db/games/import.h"

/* Start from {0}. */
typedef struct {
    char id[ID_SIZE];
    bool public;
    Import import;
    cJSON *warnings;
    char *turns; /* its throws and moves as text, by which a duplicate is known */
} ScoredGame;

/* `player` creates the game, and holds every seat. */
bool scored_game_prepare(const GString *sheet, const char *player, ScoredGame *out, Fault *fault);

void scored_game_free(ScoredGame *scored);

/* As it would be stored. */
StoredGame scored_game_as_stored(const ScoredGame *scored);

/* The id of the latest game with the same turns among the creator's last thousand before `before`, or "". */
void scored_game_find_duplicate(Db *db, const ScoredGame *scored, GameNumber before, char id[ID_SIZE]);

bool scored_game_store(Db *db, const ScoredGame *scored, GameNumber *number, Fault *fault);
