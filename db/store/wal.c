#include "db/store/wal.h"

#include "db/sql/connection.h"
#include "system/logging.h"

enum {
    LARGEST_SIZE = 32 * 1024 * 1024, /* twice what it reaches between SQLite's own checkpoints */
    PATIENCE_MILLIS = 750,           /* our own readers take far less */
};

/* Writes wait meanwhile, so a reader that has outlasted our patience is not waited for again. */
void wal_tend(Wal *wal, Db *db, off_t size)
{
    if (!wal->must_empty && size <= LARGEST_SIZE)
        return;
    bool whole, was_held_up = wal->held_up;
    bool same_reader = db_checkpoint(db, &whole) == wal->held_at && was_held_up;
    wal->held_up = !db_empty_wal(db, same_reader ? 0 : PATIENCE_MILLIS);
    if (!wal->held_up) {
        wal->must_empty = false;
        return;
    }
    wal->held_at = db_checkpoint(db, &whole);
    if (!was_held_up)
        logging_say(
            "warn", "wal_held",
            "The write-ahead log cannot be emptied, because another program is in the middle of "
            "reading the database, or the disk is failing. Until then it grows, and keeps erased text.");
}
