/* Runs queued writes together in one transaction. */
#pragma once

#include "db/sql/db.h"

/* Runs on the writer's thread. To refuse, it returns false before changing anything: there are no
 * savepoints. If another write of its transaction meets a damaged page, all is rolled back and it is run
 * again, so it must start from its inputs and not from what an earlier run left in `context`. */
typedef bool WriteFunction(Db *db, void *context, Fault *fault);

typedef struct Write Write;
struct Write {
    WriteFunction *run;
    void (*done)(Write *write); /* on the writer's thread, once the write is synced or has failed */
    void *context;
    Fault *fault; /* FAULT_NONE on success; after FAULT_UNAVAILABLE the outcome is unknown */
    Write *next;
};

/* Begins a transaction and runs the first writes of the list in it. Returns the rest. A write that meets
 * damage fails alone; any other error of SQLite's is left on the connection, and fails them all. */
Write *batch_run_writes(Db *db, Write *first);
