#include "api/request/address.h"

#include "base/text.h"

#include <arpa/inet.h>
#include <string.h>

enum { IPV4_OFFSET = 12 };

static const Address IPV4_PREFIX = {.s6_addr = {[10] = 0xFF, [11] = 0xFF}};

static bool parse(const char *first, const char *end, Address *out)
{
    char text[INET6_ADDRSTRLEN];
    first += strspn(first, " ");
    while (first < end && end[-1] == ' ')
        end--;
    if (end - first >= (ptrdiff_t)sizeof text)
        return false;
    text_copy(text, (size_t)(end - first) + 1, first);
    *out = IPV4_PREFIX;
    return inet_pton(AF_INET, text, out->s6_addr + IPV4_OFFSET) == 1 || inet_pton(AF_INET6, text, out) == 1;
}

bool proxies_parse(const char *list, Proxies *out)
{
    for (;;) {
        const char *end = strchrnul(list, ',');
        if (out->count == MAX_PROXIES || !parse(list, end, &out->addresses[out->count++]))
            return false;
        if (!*end)
            return true;
        list = end + 1;
    }
}

bool proxies_include(const Proxies *proxies, const Address *address)
{
    for (int i = 0; i < proxies->count; i++)
        if (IN6_ARE_ADDR_EQUAL(&proxies->addresses[i], address))
            return true;
    return false;
}

/* Each proxy appends the address that it saw, so only the end of the header can be believed. */
Address address_of_client(const struct sockaddr *peer, const char *forwarded_for, const Proxies *proxies)
{
    Address client = IPV4_PREFIX;
    if (peer->sa_family == AF_INET6)
        client = ((const struct sockaddr_in6 *)peer)->sin6_addr;
    else if (peer->sa_family == AF_INET)
        memcpy(client.s6_addr + IPV4_OFFSET, &((const struct sockaddr_in *)peer)->sin_addr,
               sizeof(in_addr_t));
    const char *end = forwarded_for ? strchr(forwarded_for, '\0') : NULL;
    while (end && proxies_include(proxies, &client)) {
        const char *comma = memrchr(forwarded_for, ',', (size_t)(end - forwarded_for));
        Address earlier;
        if (!parse(comma ? comma + 1 : forwarded_for, end, &earlier))
            break;
        client = earlier;
        end = comma;
    }
    return client;
}

ClientKey address_key(const Address *address)
{
    Address subscriber = *address;
    if (!IN6_IS_ADDR_V4MAPPED(address))
        memset(subscriber.s6_addr + sizeof subscriber / 2, 0, sizeof subscriber / 2);
    return client_key_of(&subscriber, sizeof subscriber);
}

void address_format(const Address *address, char out[INET6_ADDRSTRLEN])
{
    if (IN6_IS_ADDR_V4MAPPED(address))
        inet_ntop(AF_INET, address->s6_addr + IPV4_OFFSET, out, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, address, out, INET6_ADDRSTRLEN);
}
