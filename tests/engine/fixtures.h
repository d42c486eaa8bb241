/* cmocka, and what the tests of the engine share. */
#pragma once

#include "base/fault.h" /* before cmocka, which has a macro called fail */
#include "engine/rules/plays.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* A file of tests/data, or any file, for the caller to free. */
GString *fixture_file(const char *name);
GString *fixture_file_at(const char *path);

/* Goes through every ruleset with every choice of options, except that house rules come only one at a time
 * and all at once. Start from {0}; false after the last. */
bool fixture_next_variant(Variant *variant);

/* How many of its options are not at their defaults. */
int fixture_options_changed(const Variant *variant);

/* `option` is null for the defaults, or such as "dice=2". */
Variant fixture_variant(const char *ruleset, const char *option);

/* A position from text such as "hand:2 5:3 off:7 | 8:1": each seat's counters by point. Whatever a
 * seat's list leaves over is in its hand. */
Position fixture_position(const Rules *rules, const char *text);

/* A contest in which seat 0 has thrown `dice`, such as "31", in that position. */
Contest fixture_contest(Variant variant, const char *position, const char *dice);

typedef void DecisionVisitor(const Contest *contest);

/* Visits `count` moments at which a seat must move, in every variant. They are spread over random
 * games, some from given positions and some with seats that have left. */
void fixture_decisions(int count, DecisionVisitor *visit);
