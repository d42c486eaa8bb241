/* What waits for a player: turns to take, and challenges to answer. */
#pragma once

#include "db/sql/db.h"

typedef struct {
    int turns, challenges;
} InboxCounts;

InboxCounts inbox_count(Db *db, const char *player);

/* An inbox in memory, so that keeping its counts true costs the same however many games it has. */
typedef struct {
    GHashTable *turns, *challenges; /* sets of game numbers */
} Inbox;

void inbox_load(Db *db, const char *player, Inbox *inbox);
void inbox_free(Inbox *inbox);

/* A game as one player is told of it. */
typedef struct {
    char id[ID_SIZE], status[ID_SIZE];
    int version;
    bool my_turn;
} GameSummary;

/* Looks at a game that has changed, and brings the inbox up to date with it. False if it cannot be read. */
bool inbox_update(Db *db, const char *player, GameNumber game, Inbox *inbox, GameSummary *out);
