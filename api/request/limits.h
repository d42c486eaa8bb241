/* How often one player, or one address, may do the things that cost us most. For the HTTP thread alone. */
#pragma once

#include "api/request/request.h"

/* A constant, beside the handler that it guards. Count by address only what has no player, since a whole
 * festival may share one. */
typedef struct {
    const char *what; /* completes "Too many ..." */
    int burst, an_hour;
    bool by_address;
} Limit;

typedef struct Limits Limits;

/* Its memory is fixed, however many come. Release it with free. */
Limits *limits_new(void);

/* Counts the request against a limit, which may be null, or refuses it. */
bool limits_admit(Request *request, const Limit *limit);

/* Compares in constant time, and refuses a wrong guess with `code` and `detail`. Only those are counted, but
 * once the limit is spent the right one is refused too, or it would stand out. */
bool limits_check_secret(Request *request, const Limit *limit, const char *secret, const char *guess,
                         FaultCode code, const char *detail);
