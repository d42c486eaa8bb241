#include "engine/rules/ruleset.h"

#include "engine/rules/games/games.h"

#include <string.h>

const Ruleset *const RULESETS[] = {&FOUR_SEASONS, &EL_MUNDO, &SEYS_DOS_Y_AS, &DOZE_CANES, NULL};

const Ruleset *ruleset_find(const char *id)
{
    for (int i = 0; RULESETS[i]; i++)
        if (strcmp(RULESETS[i]->id, id) == 0)
            return RULESETS[i];
    return NULL;
}

Rules variant_rules(const Variant *variant)
{
    Rules rules = variant->ruleset->rules;
    rules.ruleset_id = variant->ruleset->id;
    for (int i = 0; variant->ruleset->options[i]; i++)
        variant->ruleset->options[i]->apply(&rules, variant->choices[i]);
    return rules;
}
