/* What a player should be told before confirming a play, because the next throw could lose the game. */
#pragma once

#include "engine/rules/contest.h"

typedef enum {
    WARNING_BARATA, /* some throw would let the rival win by barata */
    WARNINGS,
} Warning;

extern const char *const WARNING_NAMES[WARNINGS];

/* Whether the warning applies to the seat that has just played. False unless a roll is next. */
bool warning_applies(Warning warning, const Contest *contest);
