/* How often one player, or one address, may do the things that cost us most. */
#pragma once

#include "api/request.h"

typedef enum {
    LIMIT_NONE,
    LIMIT_PLAYERS,
    LIMIT_GAMES,
    LIMIT_JOINS,
    LIMIT_CHALLENGES,
    LIMIT_IMPORTS,
    LIMIT_HINTS,
    LIMIT_CHAT,
} Limit;

typedef struct Limits Limits;

/* Its memory is fixed, however many come. Release it with free. */
Limits *limits_new(void);

/* Counts the request against a limit, or refuses it. For the HTTP thread alone. */
bool limits_admit(Request *request, Limit limit);
