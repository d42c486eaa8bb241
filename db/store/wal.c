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
    BEHIND_MILLIS = 10000,
};

static void note_uploads(Wal *wal, const WalCopy *copy)
{
    wal->up_to_date = copy->uploaded >= copy->copied;
    if (wal->awaited && copy->uploaded >= wal->awaited) {
        wal->complete_at = wal->awaited_at;
        wal->awaited = 0;
    }
    if (wal->up_to_date)
        wal->complete_at = wal->copied_at;
    else if (!wal->awaited || wal->awaited > copy->copied) { /* the copier may begin its numbers again */
        wal->awaited = copy->copied;
        wal->awaited_at = wal->copied_at;
    }
}

/* Asking is also what makes the copier try a failed upload again. */
static void have_copied(Wal *wal, const StoreSettings *settings, off_t size)
{
    Millis now = steady_clock();
    if (wal->up_to_date && size <= COPIED_SIZE) {
        wal->complete_at = now;
        return;
    }
    if (wal->copied_at &&
        now - wal->copied_at < (size > LARGEST_SIZE / 2 ? SOONEST_COPY_MILLIS : COPY_MILLIS))
        return;
    WalCopy copy = settings->copy_wal(settings->copy_context);
    wal->up_to_date = false;
    if (copy.outcome == WAL_COPY_PUT_OFF)
        return;
    wal->copier_fails = copy.outcome == WAL_COPY_FAILED;
    wal->copied_at = steady_clock();
    wal->must_empty &= wal->copier_fails;
    if (!wal->copier_fails)
        note_uploads(wal, &copy);
}

static void tell_if_behind(Wal *wal)
{
    Millis age = steady_clock() - wal->complete_at;
    if (!wal->told_behind && age > BEHIND_MILLIS) {
        wal->told_behind = true;
        logging_say("error", "copy_behind",
                    "The copy off the machine is over %d seconds old. Its store may be broken or slow: see "
                    "Litestream's own lines.",
                    BEHIND_MILLIS / 1000);
    } else if (wal->told_behind && age < BEHIND_MILLIS / 2) {
        wal->told_behind = false;
        logging_say("info", "copy_caught_up", "The copy off the machine has caught up.");
    }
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

void wal_maintain(Wal *wal, Db *db, const StoreSettings *settings, off_t size)
{
    if (settings->copy_wal) {
        have_copied(wal, settings, size);
        tell_if_behind(wal);
    }
    if ((!settings->copy_wal || wal->copier_fails) && (wal->must_empty || size > LARGEST_SIZE))
        empty(wal, db);
}
