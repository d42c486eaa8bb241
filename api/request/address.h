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

/* The peer; or, while that is one of our proxies, whom it says that it forwards for. */
Address address_of_client(const struct sockaddr *peer, const char *forwarded_for, const Proxies *proxies);

/* What limits count it under. An IPv6 subscriber has a whole /64, so all of that has one share. */
Share address_share(const Address *address);

void address_format(const Address *address, char out[INET6_ADDRSTRLEN]);
