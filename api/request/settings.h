/* What the operator has chosen about the HTTP service. */
#pragma once

#include "api/request/address.h"

typedef struct {
    bool no_rate_limit; /* and no caps by address */
    bool quiet;
    Proxies proxies;
    int idle_seconds;
    int heartbeat_seconds;
    int max_waiters, max_waiters_per_address;
} ApiSettings;
