/* The text of games lately asked for. Many may be looking at one game, and reading and writing it out
 * is half the work of a GET. It is of a fixed size, is for one thread, and never gives a stale text. */
#pragma once

#include "api/request/preconditions.h"
#include "base/buffer.h"
#include "db/store/freshness.h"
#include "db/store/settings.h"

typedef struct ViewCache ViewCache;

typedef struct {
    Buffer text;
    Tag tag;
} GameText;

ViewCache *view_cache_new(const Freshness *freshness);
void view_cache_free(ViewCache *cache);

/* The text lasts until the next call; null on failure. `db` must not be in a transaction. */
const GameText *view_cache_get(ViewCache *cache, Db *db, const StoreSettings *settings, const char *id,
                               Fault *fault);
