/* A transposition table: records of one size, numbered from 0 and found by a 64-bit key. It is not a
 * GHashTable, with which solving Doze Canes takes 13% more instructions (callgrind). */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {sizeof(record)}. */
typedef struct {
    size_t record_size;
    int count, capacity;
    char *records;
    uint64_t *keys;
    int *slots; /* open-addressed, twice the capacity; each holds a record's number plus one, or 0 */
} TranspositionTable;

/* The number of the key's record. If there was none it is made, all zero, and `added` says so. */
int transposition_find(TranspositionTable *known, uint64_t key, bool *added);

/* Good until another record is added. */
static inline void *transposition_record(const TranspositionTable *known, int number)
{
    return known->records + (size_t)number * known->record_size;
}

/* Frees all the records. It can then be used again. */
void transposition_clear(TranspositionTable *known);
