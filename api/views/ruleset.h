/* Rulesets as clients see them. */
#pragma once

#include "engine/record/json.h"

cJSON *view_ruleset(const Ruleset *ruleset);

/* A seat's number, label and colour, for the caller to add to. */
cJSON *view_seat_traits(const Rules *rules, Seat seat);
