/* Every ruleset that Tablas plays. */
#pragma once

#include "engine/rules/ruleset.h"

/* The default first; ends with null. */
extern const Ruleset *const RULESETS[];

const Ruleset *ruleset_find(const char *id);
