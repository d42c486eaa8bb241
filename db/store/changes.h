/* What a transaction has changed. It wakes waiting requests and background jobs, and invalidates caches. */
#pragma once

#include "db/sql/db.h"

/* A publish/subscribe topic: a game's number, or a negative hash of a player's id. */
typedef int64_t Topic;

/* Hashes can collide, so whoever is woken must check that the update concerns them. */
Topic topic_of_player(const char *id);

/* One notification on a topic. */
typedef struct {
    Topic topic;
    GameNumber game; /* that has changed, or 0 */
    int message;     /* the seq of a new line of its chat, or 0 */
} Update;

typedef struct {
    GArray *updates;             /* of Update; may hold duplicates */
    int events;                  /* how many were appended to game logs */
    bool bots_due, webhooks_due; /* those background jobs have new work */
    bool invalidates_all;        /* a name or an absence has changed, which any game may show */
    bool erased; /* people's text has been removed, and must not stay in the write-ahead log */
} Changes;

/* An array of Update. */
GArray *updates_new(void);

void changes_add(Changes *changes, Update update);
