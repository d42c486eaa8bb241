#include "api/http/address_count.h"

int address_count(GHashTable *counts, ClientKey address)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, GSIZE_TO_POINTER(address)));
}

void address_count_add(GHashTable *counts, ClientKey address, int amount)
{
    int count = address_count(counts, address) + amount;
    if (count)
        g_hash_table_insert(counts, GSIZE_TO_POINTER(address), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(counts, GSIZE_TO_POINTER(address));
}
