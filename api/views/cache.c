#include "api/views/cache.h"

#include "api/views/game.h"
#include "engine/base/memory.h"
#include "system/clock.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 2048 };

typedef struct {
    char id[ID_SIZE];
    GameNumber number; /* 0 while the slot is empty */
    int64_t mark;
    Millis good_until;
    Buffer text;
} Slot;

struct ViewCache {
    const Freshness *freshness;
    uint8_t key[crypto_shorthash_KEYBYTES];
    Slot slots[SLOTS];
};

ViewCache *view_cache_new(const Freshness *freshness)
{
    ViewCache *cache = allocate_zeroed(sizeof *cache);
    cache->freshness = freshness;
    crypto_shorthash_keygen(cache->key);
    return cache;
}

void view_cache_free(ViewCache *cache)
{
    for (int i = 0; i < SLOTS; i++)
        buffer_free(&cache->slots[i].text);
    free(cache);
}

static bool fill(Slot *slot, int64_t mark, Db *db, const StoreSettings *settings, const char *id,
                 Fault *fault)
{
    StoredGame stored;
    db_begin_reading(db);
    bool loaded = games_load_by_id(db, id, &stored, fault);
    if (loaded)
        games_load_names(db, &stored);
    if (!db_end_reading(db, fault) || !loaded)
        return false;
    text_copy(slot->id, ID_SIZE, stored.id);
    slot->number = stored.number;
    slot->mark = mark;
    slot->good_until = view_game_good_until(&stored);
    slot->text.size = 0;
    json_write_line(view_game(&stored, settings), &slot->text);
    return true;
}

const Buffer *view_cache_get(ViewCache *cache, Db *db, const StoreSettings *settings, const char *id,
                             Fault *fault)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)id, strlen(id), cache->key);
    Slot *slot = &cache->slots[hash % SLOTS];
    bool current = slot->number && strcmp(slot->id, id) == 0 &&
                   freshness_holds(cache->freshness, slot->number, slot->mark) &&
                   (slot->good_until == NEVER || wall_clock() < slot->good_until);
    return current || fill(slot, freshness_mark(cache->freshness), db, settings, id, fault) ? &slot->text
                                                                                            : NULL;
}
