/* What a transaction has changed, for those who wait for it or keep copies. */
#pragma once

#include "db/sql/db.h"

#include <glib.h>

/* What can be waited on: a game, by its number, or a player, by a negative number. */
typedef int64_t Topic;

/* Two players may share one, so whoever is woken must check that the news concerns them. */
Topic topic_of_player(const char *id);

typedef struct {
    Topic topic;
    GameNumber game; /* that has changed, or 0 */
    int message;     /* the seq of a new line of its chat, or 0 */
} Update;

typedef struct {
    GArray *updates; /* perhaps the same more than once */
    int events;
    bool bots_due, webhooks_due;
    bool renamed; /* something has changed that any game may show */
    bool erased;  /* people's text has been removed, and must not stay in the write-ahead log */
} Changes;

/* An array of Update. */
GArray *updates_new(void);

void changes_add(Changes *changes, Update update);

/* Empties it, keeping its memory. */
void changes_clear(Changes *changes);
