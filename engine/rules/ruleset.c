#include "engine/rules/ruleset.h"

Rules variant_rules(const Variant *variant)
{
    Rules rules = variant->ruleset->rules;
    rules.ruleset_id = variant->ruleset->id;
    for (int i = 0; variant->ruleset->options[i]; i++)
        variant->ruleset->options[i]->apply(&rules, variant->choices[i]);
    return rules;
}
