/* Empties the write-ahead log when SQLite would not. It starts the log again only at a moment with no
 * reader, which a busy server may never have; and it leaves old pages there, erased text included.
 *
 * If the settings name a program that copies the log, that program is asked to empty it, every second in
 * which something was written or is yet to be uploaded. The log is emptied here only while that fails. */
#pragma once

#include "db/sql/db.h"
#include "db/store/settings.h"

#include <sys/types.h>

/* Start from zeroes, with `complete_at` the present. */
typedef struct {
    bool must_empty;  /* set this to have it emptied whatever its size */
    bool held_up;     /* a reader has outlasted our patience */
    int held_at;      /* the page beyond which that reader keeps it from being moved */
    Millis copied_at; /* when the copier was last asked, on the steady clock */
    bool copier_fails;
    bool up_to_date;    /* when last asked, the copier had uploaded everything */
    bool told_behind;   /* the log has said that the copy is behind */
    Millis complete_at; /* all that was committed by then is off the machine */
    int64_t awaited;    /* the copy whose upload will move `complete_at` on, or 0 */
    Millis awaited_at;  /* when that copy was made */
} Wal;

/* For the writer, between transactions. */
void wal_maintain(Wal *wal, Db *db, const StoreSettings *settings, off_t size);
