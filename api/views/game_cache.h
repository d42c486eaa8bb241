/* Games lately asked for, as text. However many look at a game or follow it, it is read once for each change,
 * and each event is written out once. The cache is bounded, is for the HTTP thread alone, and is never stale.
 */
#pragma once

#include "api/request/preconditions.h"

enum { CACHED_EVENTS = 64 };

typedef struct {
    char id[ID_SIZE];
    GameNumber number;
    int version;
    bool finished;
    char *view; /* as a GET gives it */
    Tag tag;

    /* Private. */
    GPtrArray *events; /* the JSON of the latest, up to `last_event` */
    int last_event;
    int64_t mark;
    Millis good_until;
    size_t bytes;
    GList in_order_of_use;
} CachedGame;

typedef struct GameCache GameCache;

GameCache *game_cache_new(void);
void game_cache_free(GameCache *cache);

/* These give the game in the request's path as it now stands, or null on failure. It lasts until the next
 * call. The first has its `view`. The second has its events after `after`, unless they are more than
 * CACHED_EVENTS. */
const CachedGame *game_cache_with_view(Request *request);
const CachedGame *game_cache_with_events(Request *request, int after);

bool cached_events_reach(const CachedGame *game, int after);
const char *cached_event(const CachedGame *game, int seq);
