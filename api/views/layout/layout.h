/* Where to draw a ruleset's board, as clients see it. */
#pragma once

#include "base/json.h"
#include "engine/rules/ruleset.h"

/* The board is turned so that `viewer` sits at the bottom. */
cJSON *view_layout(const Variant *variant, Seat viewer, bool portrait);
