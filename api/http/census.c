#include "api/http/census.h"

void census_open(Census *census)
{
    crypto_shorthash_keygen(census->key);
}

int *census_count_of(Census *census, const Address *address)
{
    Address subscriber = address_subscriber(address);
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, subscriber.s6_addr, sizeof subscriber, census->key);
    return &census->counts[hash % CENSUS_SLOTS];
}
