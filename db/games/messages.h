/* The chat of a game's seated players. */
#pragma once

#include "db/games/games.h"

enum { MESSAGE_CHARACTERS = 500 };

typedef struct {
    int seq;
    char player[ID_SIZE];
    char name[NAME_SIZE];
    char text[4 * MESSAGE_CHARACTERS + 1];
    Millis at;
} Message;

/* Refuses a player who has no seat in the game. */
bool messages_allow(const StoredGame *stored, const char *player, Fault *fault);

/* Stores `text`, and returns its seq. */
int messages_post(Db *db, const StoredGame *stored, const char *player, const char *text);

/* The first message after seq `after` that was written since the game's event `since`, if any. */
bool messages_next(Db *db, GameNumber game, int since, int after, Message *out);
