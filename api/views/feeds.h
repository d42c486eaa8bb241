/* The latest events of games that are being watched, as text. However many streams and long polls follow a
 * game, it is read once for each change, and each event is written out once. It is of a fixed size, is for
 * one thread, and never gives a stale answer. */
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "db/store/freshness.h"

enum { FEED_EVENTS = 64 };

typedef struct {
    char id[ID_SIZE];
    GameNumber number; /* 0 while it is of no game */
    int version;
    bool finished;

    /* Private. Event `seq` has the place `seq % FEED_EVENTS`. */
    int64_t mark;
    int seqs[FEED_EVENTS];
    Buffer texts[FEED_EVENTS];
} Feed;

typedef struct Feeds Feeds;

Feeds *feeds_new(const Freshness *freshness);
void feeds_free(Feeds *feeds);

/* The game as it now stands, with the JSON of its events after `after`, unless they are more than
 * FEED_EVENTS. It lasts until the next call; null on failure. `db` must not be in a transaction. */
const Feed *feeds_get(Feeds *feeds, Db *db, const char *id, int after, Fault *fault);

bool feed_reaches_back_to(const Feed *feed, int after);
const Buffer *feed_event(const Feed *feed, int seq);
