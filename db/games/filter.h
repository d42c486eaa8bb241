/* Which games a list or the standings are about. */
#pragma once

#include "base/timestamp.h"
#include "engine/rules/ruleset.h"

/* What is null or 0 lets every game through. */
typedef struct {
    const char *status;
    const Ruleset *ruleset;
    const char *player; /* who has a seat */
    const char *creator;
    Millis open_since;         /* it has an open seat, and an event later than this */
    const char *since, *until; /* YYYY-MM-DD */
    int utc_offset;            /* in minutes: where a game with no date has its day */
    const char *folded_title;
    const char *folded_name; /* for search: of a seated player, or in the details */
    const char *reasons;     /* of the result, each between commas: ",pairs,manna," */
} GameFilter;
