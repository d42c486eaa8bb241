/* A database in a folder of its own, as cmocka's state for one test. */
#pragma once

#include "db/store/store.h"
#include "tests/engine/fixtures.h"

#include <limits.h>

#undef fail /* cmocka's, which would hide the engine's */

typedef struct {
    char folder[PATH_MAX], path[PATH_MAX];
    Store *store; /* both null while it is closed */
    Db *reader;
} Scratch;

int scratch_set_up(void **state);
int scratch_tear_down(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

bool scratch_open(Scratch *scratch);
void scratch_close(Scratch *scratch);

/* The path of the database with `suffix` added, valid until the next call. */
const char *scratch_file(const Scratch *scratch, const char *suffix);

/* A write whose context is the SQL to run. */
WriteFunction run_script;
