/* Where a request comes from. */
#pragma once

#include "system/buckets.h"

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>

/* IPv4 addresses are held in their IPv6 form. */
typedef struct in6_addr Address;

enum { MAX_PROXIES = 16 };

typedef struct {
    int count;
    Address addresses[MAX_PROXIES];
} Proxies;

/* Reads addresses separated by commas. */
bool proxies_parse(const char *list, Proxies *out);
bool proxies_include(const Proxies *proxies, const Address *address);

/* The peer or, if that is one of our proxies, the client named in X-Forwarded-For. */
Address address_of_client(const struct sockaddr *peer, const char *forwarded_for, const Proxies *proxies);

/* The key that limits count it under. An IPv6 subscriber has a whole /64, so that is one key. */
ClientKey address_key(const Address *address);

void address_format(const Address *address, char out[INET6_ADDRSTRLEN]);
