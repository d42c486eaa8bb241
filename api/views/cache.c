#include "api/views/cache.h"

#include "api/views/game.h"
#include "base/memory.h"
#include "system/clock.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* A game may be kept in any slot of its set, so that a few hundred never push each other out. */
enum { SETS = 256, WAYS = 8 };

typedef struct {
    char id[ID_SIZE];
    GameNumber number; /* 0 while the slot is empty */
    int64_t mark;
    Millis good_until;
    GameText view;
} Slot;

typedef struct {
    Slot slots[WAYS];
    unsigned newcomers; /* they take the slots in turn */
} Set;

struct ViewCache {
    const Freshness *freshness;
    uint8_t key[crypto_shorthash_KEYBYTES];
    Set sets[SETS];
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
    for (int i = 0; i < SETS * WAYS; i++)
        buffer_free(&cache->sets[i / WAYS].slots[i % WAYS].view.text);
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
    slot->view.text.size = 0;
    json_write_line(view_game(&stored, settings), &slot->view.text);
    slot->view.tag = tag_of(&slot->view.text);
    return true;
}

static Slot *find(Set *set, const char *id)
{
    for (Slot *slot = set->slots; slot < set->slots + WAYS; slot++)
        if (slot->number && strcmp(slot->id, id) == 0)
            return slot;
    return NULL;
}

const GameText *view_cache_get(ViewCache *cache, Db *db, const StoreSettings *settings, const char *id,
                               Fault *fault)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)id, strlen(id), cache->key);
    Set *set = &cache->sets[hash % SETS];
    Slot *slot = find(set, id);
    if (slot && freshness_holds(cache->freshness, slot->number, slot->mark) &&
        (slot->good_until == NEVER || wall_clock() < slot->good_until))
        return &slot->view;
    slot = slot ? slot : &set->slots[set->newcomers++ % WAYS];
    return fill(slot, freshness_mark(cache->freshness), db, settings, id, fault) ? &slot->view : NULL;
}
