#include "db/store/changes.h"

#include "base/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

Topic topic_of_player(const char *id)
{
    /* Ids are random, so the key need not be secret. */
    static const uint8_t key[crypto_shorthash_KEYBYTES];
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)id, strlen(id), key);
    return -1 - (Topic)(hash >> 1);
}

void changes_add(Changes *changes, Notice notice)
{
    if (changes->count == changes->capacity) {
        changes->capacity = 2 * changes->capacity + 64;
        changes->notices =
            allocated(reallocarray(changes->notices, (size_t)changes->capacity, sizeof notice));
    }
    changes->notices[changes->count++] = notice;
}

void changes_clear(Changes *changes)
{
    *changes = (Changes){.notices = changes->notices, .capacity = changes->capacity};
}
