/* The text of games lately asked for, since writing it is half the work of a GET. The database is still
 * read every time, and a text is used only for the very state that it was made from: none can be stale. */
#pragma once

#include "db/games.h"
#include "engine/base/buffer.h"

/* All that a view of a game depends on. */
typedef struct {
    size_t size;
    char bytes[ID_SIZE + DIGEST_BYTES + MAX_SEATS * NAME_SIZE];
} ViewKey;

/* The game's names must be loaded. */
void view_key(const StoredGame *stored, ViewKey *out);

/* Of a fixed size, and for one thread. */
typedef struct ViewCache ViewCache;

ViewCache *view_cache_new(void);
void view_cache_free(ViewCache *cache);

/* view_game as a line of text, which lasts until the next call. */
const Buffer *view_cache_get(ViewCache *cache, const StoredGame *stored, const ViewKey *key);
