/* Runs queued writes together in one transaction. */
#pragma once

#include "db/sql/db.h"

/* The body of a write, run on the writer thread. To refuse, it sets `fault` and returns false before changing
 * anything, since there are no savepoints. It may be run twice: if another write in the transaction meets a
 * damaged page, all is rolled back and retried. So it must not depend on what it left in `context`. */
typedef bool WriteFunction(Db *db, void *context, Fault *fault);

typedef struct Write Write;
struct Write {
    WriteFunction *run;
    void (*done)(Write *write); /* optional; called on the writer thread after the sync or failure */
    void *context;
    Fault *fault; /* FAULT_NONE on success; after FAULT_UNAVAILABLE the outcome is unknown */
    Write *next;
};

/* Begins a transaction, runs as many writes of the list as fit, and returns the rest. The caller commits.
 * A write that meets damage fails alone; any other SQLite error stays on `db` and fails them all. */
Write *batch_run_writes(Db *db, Write *first);
