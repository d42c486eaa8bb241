/* Empties the write-ahead log when SQLite would not. It starts the log again only at a moment with no
 * reader, which a busy server may never have; and it leaves old pages there, erased text included. */
#pragma once

#include "db/sql/db.h"

#include <sys/types.h>

/* Start from {0}. */
typedef struct {
    bool must_empty; /* set this to have it emptied whatever its size */
    bool held_up;    /* a reader has outlasted our patience */
    int held_at;     /* the page beyond which that reader keeps it from being moved */
} Wal;

/* For the writer, between transactions. */
void wal_tend(Wal *wal, Db *db, off_t size);
