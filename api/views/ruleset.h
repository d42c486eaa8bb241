/* Rulesets as clients see them. */
#pragma once

#include "base/json.h"
#include "base/language.h"
#include "engine/rules/ruleset.h"

/* Its dice, traits, start and words are those of the variant's options. */
cJSON *view_ruleset(const Language *language, const Variant *variant);

/* A seat's number, label and colour, for the caller to add to. */
cJSON *view_seat_traits(const Rules *rules, Seat seat);
