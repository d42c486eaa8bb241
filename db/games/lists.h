/* Finding games, always from an index: for people's lists, and for background jobs. */
#pragma once

#include "db/games/filter.h"
#include "db/sql/db.h"
#include "db/store/uptime.h"

typedef enum {
    LIST_PUBLIC,   /* newest first */
    LIST_MINE,     /* newest first */
    LIST_IMPORTED, /* newest first */
    LIST_INBOX,    /* nearest deadline first */
} ListKind;

/* A game's place in a list. Paging from a place skips and repeats nothing while games are added. */
typedef struct {
    GameNumber game;
    Millis deadline; /* in the inbox */
} ListPlace;

typedef struct {
    ListKind kind;
    const char *owner; /* of any list but the public one */
    GameFilter filter;
    bool playing;    /* leave out games that the owner has left */
    ListPlace after; /* all zero for the first page */
} ListQuery;

/* Added to the place of a bot's move that takes long to choose, which gives those a queue of their own. */
#define SLOW_BOT_QUEUE (INT64_C(1) << 60)

/* Each fills `out` with at most `max` games, and returns how many. */
int lists_page(Db *db, const ListQuery *list, ListPlace *out, int max);
int lists_reminders_due(Db *db, Millis now, ListPlace *out, int max);

/* Takes payers (payers.h) in turn, beginning after `served`, which it moves on. */
int lists_bots_due(Db *db, bool slow, int64_t *served, ListPlace *out, int max);

/* Refuses if a list has been cut short by a damaged page. */
bool lists_require_undamaged(Db *db, Fault *fault);

/* Games past their deadline, except those in a grace period (uptime.h). */
int lists_overdue(Db *db, Millis now, Uptime uptime, ListPlace *out, int max);
