/* The rules in words. They are put together from the traits, so they always follow the options. */
#pragma once

#include "base/language.h"
#include "base/text.h"
#include "engine/rules/ruleset.h"

/* Appends paragraphs of plain text, each ending in a line feed. The first says how to win, and the second
 * warns of any sudden way to lose. */
void words_write_rules(const Language *language, const Variant *variant, GString *text);
