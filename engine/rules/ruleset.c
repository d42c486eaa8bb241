#include "engine/rules/ruleset.h"

#include "base/text.h"

#include <string.h>

Rules variant_rules_at(const Variant *variant, int version)
{
    const Ruleset *ruleset = variant->ruleset;
    Rules rules = ruleset->rules;
    rules.ruleset_id = ruleset->id;
    for (int i = 0; ruleset->options[i]; i++)
        ruleset->options[i]->apply(&rules, variant->choices[i]);
    if (ruleset->revert && version < ruleset->version)
        ruleset->revert(&rules, version);
    return rules;
}

Rules variant_rules(const Variant *variant)
{
    return variant_rules_at(variant, variant->ruleset->version);
}

int variant_seats(const Variant *variant)
{
    return variant_rules(variant).seats;
}

bool variant_has_house_rule(const Variant *variant)
{
    for (int i = 0; variant->ruleset->options[i]; i++)
        if (variant->ruleset->options[i]->house_rule && variant->choices[i])
            return true;
    return false;
}

bool variant_choose(Variant *variant, const char *name, const char *value)
{
    for (int i = 0; variant->ruleset->options[i]; i++) {
        const Option *option = variant->ruleset->options[i];
        int choice = strcmp(option->name, name) == 0 ? text_find_word(option->values, value) : NONE;
        if (choice != NONE) {
            variant->choices[i] = choice;
            return true;
        }
    }
    return false;
}

bool variant_records_option(const Variant *variant, int option)
{
    return variant->choices[option] != 0 || !variant->ruleset->options[option]->added_later;
}

bool rules_have_hand(const Rules *rules)
{
    bool captives_return = rules->capture != CAPTURE_NONE && !rules->captures_for_good;
    return captives_return || !rules->start || rules->piles;
}

int step_of_point(const Rules *rules, Seat seat, int point)
{
    for (int step = 0; step <= rules->track_length; step++)
        if (point_of_step(rules, seat, step) == point)
            return step;
    return NONE;
}
