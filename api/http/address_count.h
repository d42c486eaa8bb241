/* How much of something each address holds, in a GHashTable of g_hash_table_new(NULL, NULL). */
#pragma once

#include "system/buckets.h"

#include <glib.h>

int address_count(GHashTable *counts, ClientKey address);

/* An address that is left with nothing is forgotten. */
void address_count_add(GHashTable *counts, ClientKey address, int amount);
