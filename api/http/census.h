/* How many of something each address holds, in fixed memory. Addresses may share a count, but nobody can
 * choose whose. For one thread. */
#pragma once

#include "api/request/address.h"

#include <sodium.h>

enum { CENSUS_SLOTS = 65536 };

typedef struct {
    uint8_t key[crypto_shorthash_KEYBYTES];
    int counts[CENSUS_SLOTS];
} Census;

/* Its counts must be zero. */
void census_open(Census *census);
int *census_count_of(Census *census, const Address *address);
