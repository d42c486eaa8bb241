#include "db/store/wal.h"

#include "db/sql/connection.h"
#include "system/clock.h"
#include "system/logging.h"

enum {
    LARGEST_SIZE = 32 * 1024 * 1024, /* twice what it reaches between SQLite's own checkpoints */
    PATIENCE_MILLIS = 750,           /* our own readers take far less */
    COPIED_SIZE = 32 + 24 + 4096,    /* a header, and the one page that the copier itself then writes */
    COPY_MILLIS = 1000,
    SOONEST_COPY_MILLIS = 100,
};

static void have_copied(Wal *wal, const StoreSettings *settings, off_t size)
{
    Millis since = steady_clock() - wal->copied_at;
    if (wal->copied_at &&
        (size <= COPIED_SIZE || since < (size > LARGEST_SIZE / 2 ? SOONEST_COPY_MILLIS : COPY_MILLIS)))
        return;
    wal->copier_fails = !settings->copy_wal(settings->copy_context);
    wal->copied_at = steady_clock();
    wal->must_empty &= wal->copier_fails;
}

/* Writes wait meanwhile, so a reader that has outlasted our patience is not waited for again. */
static void empty(Wal *wal, Db *db)
{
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

void wal_tend(Wal *wal, Db *db, const StoreSettings *settings, off_t size)
{
    if (settings->copy_wal)
        have_copied(wal, settings, size);
    if ((!settings->copy_wal || wal->copier_fails) && (wal->must_empty || size > LARGEST_SIZE))
        empty(wal, db);
}
