#include "service/cli/listener.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *flag_listen_address(const Flag *flag, const char *text)
{
    ListenAddress *address = flag->target;
    const char *colon = strrchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : 0;
    size_t bracket = length > 2 && text[0] == '[' && text[length - 1] == ']';
    if (!length || length >= sizeof address->host ||
        flag_int(&(Flag){.target = &address->port, .max = UINT16_MAX}, colon + 1))
        return "HOST:PORT, such as 127.0.0.1:8080, 0.0.0.0:8080 or [::]:8080";
    text_copy(address->host, length - 2 * bracket + 1, text + bracket);
    return NULL;
}

static int listen_on(const struct addrinfo *place)
{
    int on = 1, listener = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0)
        return listener;
    /* So that a restart need not wait for the old connections to leave TIME_WAIT. */
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static int bound_port(int listener)
{
    struct sockaddr_in6 bound = {0}; /* its port lies where IPv4's does */
    socklen_t size = sizeof bound;
    getsockname(listener, (struct sockaddr *)&bound, &size);
    return ntohs(bound.sin6_port);
}

int listener_open(ListenAddress *address, Fault *fault)
{
    char port[8];
    snprintf(port, sizeof port, "%d", address->port);
    struct addrinfo *places = NULL;
    int unknown = getaddrinfo(address->host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    int listener = unknown ? -1 : listen_on(places);
    if (listener >= 0)
        address->port = bound_port(listener);
    else
        fail(fault, FAULT_UNAVAILABLE,
             MESSAGE("cannot_listen", ARG_TEXT("host", address->host), ARG_TEXT("port", port),
                     ARG_TEXT("error", unknown ? gai_strerror(unknown) : strerror(errno))));
    if (places)
        freeaddrinfo(places);
    return listener;
}
