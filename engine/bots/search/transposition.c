#include "engine/bots/search/transposition.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static int *slot_for(const TranspositionTable *known, uint64_t key)
{
    unsigned mask = 2 * (unsigned)known->capacity - 1;
    unsigned slot = (unsigned)((key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 40) & mask;
    while (known->slots[slot] && known->keys[known->slots[slot] - 1] != key)
        slot = (slot + 1) & mask;
    return &known->slots[slot];
}

static void grow(TranspositionTable *known)
{
    known->capacity = known->capacity ? 2 * known->capacity : 256;
    size_t capacity = (size_t)known->capacity;
    known->records = allocated(reallocarray(known->records, capacity, known->record_size));
    known->keys = allocated(reallocarray(known->keys, capacity, sizeof *known->keys));
    g_free(known->slots);
    known->slots = g_malloc0(2 * capacity * sizeof *known->slots);
    for (int number = 0; number < known->count; number++)
        *slot_for(known, known->keys[number]) = number + 1;
}

int transposition_find(TranspositionTable *known, uint64_t key, bool *added)
{
    if (known->count == known->capacity)
        grow(known);
    int *slot = slot_for(known, key);
    *added = !*slot;
    if (*added) {
        known->keys[known->count] = key;
        memset(transposition_record(known, known->count), 0, known->record_size);
        *slot = ++known->count;
    }
    return *slot - 1;
}

void transposition_clear(TranspositionTable *known)
{
    g_free(known->records);
    g_free(known->keys);
    g_free(known->slots);
    *known = (TranspositionTable){known->record_size};
}
