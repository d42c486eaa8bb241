/* The socket that the server listens on. */
#pragma once

#include "base/fault.h"
#include "service/cli/cli.h"

#include <netdb.h>

typedef struct {
    char host[NI_MAXHOST];
    int port;
} ListenAddress;

/* Reads HOST:PORT or [IPV6]:PORT into a ListenAddress. */
FlagReader flag_listen_address;

/* Returns the socket, or -1. Port 0 is replaced by the one that the system chose. */
int listener_open(ListenAddress *address, Fault *fault);
