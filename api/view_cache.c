#include "api/view_cache.h"

#include "api/views.h"
#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SLOTS = 1024 };

typedef struct {
    Buffer key, text;
} Slot;

struct ViewCache {
    Slot slots[SLOTS];
};

/* The head stands for the whole log, and only the names can change beside it. */
void view_key(const StoredGame *stored, ViewKey *out)
{
    char *end = mempcpy(stpcpy(out->bytes, stored->id) + 1, stored->game.head.bytes, DIGEST_BYTES);
    for (Seat seat = 0; seat < MAX_SEATS; seat++)
        end = stpcpy(end, stored->names[seat]) + 1;
    out->size = (size_t)(end - out->bytes);
}

ViewCache *view_cache_new(void)
{
    return allocate_zeroed(sizeof(ViewCache));
}

void view_cache_free(ViewCache *cache)
{
    for (Slot *slot = cache->slots; slot < cache->slots + SLOTS; slot++) {
        buffer_free(&slot->key);
        buffer_free(&slot->text);
    }
    free(cache);
}

const Buffer *view_cache_get(ViewCache *cache, const StoredGame *stored, const ViewKey *key)
{
    Slot *slot = &cache->slots[(uint64_t)stored->number % SLOTS];
    if (slot->key.size != key->size || memcmp(slot->key.bytes, key->bytes, key->size) != 0) {
        slot->key.size = slot->text.size = 0;
        buffer_add(&slot->key, key->bytes, key->size);
        json_write(view_game(stored), &slot->text);
        buffer_add_text(&slot->text, "\n");
    }
    return &slot->text;
}
