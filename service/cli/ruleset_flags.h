/* Naming a ruleset and its options on the command line. */
#pragma once

#include "engine/rules/ruleset.h"
#include "service/cli/cli.h"

FlagReader flag_ruleset; /* const Ruleset * */
FlagReader flag_setting; /* GPtrArray, which collects each --option until the ruleset is known */

/* Applies `settings` such as "dice=2". Exits, naming what is allowed, if the ruleset has no such thing. */
void ruleset_flags_choose(const char *command, Variant *variant, const GPtrArray *settings);
