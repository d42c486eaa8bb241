#include "db/sql/connection.h"

#include "engine/base/embedded.h"
#include "engine/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x5441424C, /* "TABL" */
    BUSY_MILLIS = 2000,
    OWNER_ONLY = 0600, /* the file holds the secrets of running games */
};

/* db/migrations/, in order. The schema's version is how many have been applied. */
extern const EmbeddedFile MIGRATIONS[];

typedef struct {
    const char *name, *value;
} Pragma;

static const Pragma WRITER_PRAGMAS[] = {
    {"journal_mode", "wal"}, {"synchronous", "2"}, /* FULL: anything less does not sync on commit */
    {"cache_spill", "0"}, /* with a spilled cache, SQLite 3.40 can lose commits after a rollback */
    {"foreign_keys", "1"},   {"secure_delete", "1"}, /* erased names and chat must not linger in free pages */
    {"temp_store", "2"},     {"wal_autocheckpoint", "4000"}, {"journal_size_limit", "33554432"},
};

Millis wall_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000000;
}

static int latest_version(void)
{
    int version = 0;
    while (MIGRATIONS[version].name)
        version++;
    return version;
}

static bool refuse_path(Fault *fault, const char *deed, const char *path)
{
    return fail(fault, FAULT_UNAVAILABLE, "Cannot %s %s: %s.", deed, path, strerror(errno));
}

void db_close(Db *db)
{
    if (!db)
        return;
    for (int i = 0; i < db->prepared_count; i++)
        sqlite3_finalize(db->prepared[i].statement);
    sqlite3_close(db->sqlite);
    if (db->lock_file >= 0)
        close(db->lock_file);
    free(db->changes.games);
    free(db);
}

/* The schema's version, which is 0 for an empty file; NONE if the file is not ours to use. */
static int identify(Db *db, const char *path, Fault *fault)
{
    int64_t application = sql_int(db, "PRAGMA application_id", NULL);
    int64_t version = sql_int(db, "PRAGMA user_version", NULL);
    bool empty = !application && !version && !sql_int(db, "SELECT count(*) FROM sqlite_schema", NULL);
    if (db->error[0])
        fail(fault, FAULT_UNAVAILABLE, "Cannot read %s as a Tablas database: %s.", path, db->error);
    else if (!empty && (application != APPLICATION_ID || version < 1))
        fail(fault, FAULT_UNAVAILABLE, "%s is not a Tablas database. Name another file with --db.", path);
    else if (version > latest_version())
        fail(fault, FAULT_UNAVAILABLE,
             "%s has schema %d, which is newer than this Tablas knows (%d). Upgrade it.", path, (int)version,
             latest_version());
    else
        return (int)version;
    return NONE;
}

/* Counting its memory makes every allocation of every connection take one lock. */
static void configure_sqlite(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}

/* SQLite is given the real path, so that no name is taken for a URI or for ":memory:". */
static Db *connect_to(const char *path, int flags, char real[PATH_MAX], Fault *fault)
{
    if (!realpath(path, real) || access(real, flags == SQLITE_OPEN_READONLY ? R_OK : R_OK | W_OK) != 0) {
        refuse_path(fault, "open", path);
        return NULL;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_sqlite);
    Db *db = allocate_zeroed(sizeof *db);
    db->lock_file = -1;
    if (sqlite3_open_v2(real, &db->sqlite, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        fail(fault, FAULT_UNAVAILABLE, "Cannot open %s: %s.", path, sqlite3_errmsg(db->sqlite));
        db_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db->sqlite, BUSY_MILLIS);
    return db;
}

Db *db_open_reader(const char *path, Fault *fault)
{
    char real[PATH_MAX];
    Db *db = connect_to(path, SQLITE_OPEN_READONLY, real, fault);
    int version = db ? identify(db, path, fault) : NONE;
    if (version == latest_version())
        return db;
    if (version == 0)
        fail(fault, FAULT_UNAVAILABLE, "%s is empty, not a Tablas database.", path);
    else if (version != NONE)
        fail(fault, FAULT_UNAVAILABLE, "%s has an older schema. Serve or rebuild it once, to migrate it.",
             path);
    db_close(db);
    return NULL;
}

/* The lock is on a file of its own: closing any descriptor of the database drops SQLite's locks. */
static bool take_lock(Db *db, const char *real, Fault *fault)
{
    char name[PATH_MAX + sizeof ".lock"];
    snprintf(name, sizeof name, "%s.lock", real);
    db->lock_file = open(name, O_RDWR | O_CREAT | O_CLOEXEC, OWNER_ONLY);
    if (db->lock_file < 0)
        return refuse_path(fault, "write", name);
    if (flock(db->lock_file, LOCK_EX | LOCK_NB) == 0)
        return true;
    return errno == EWOULDBLOCK ? fail(fault, FAULT_UNAVAILABLE,
                                       "%s is in use: another Tablas server or command is writing it.", real)
                                : refuse_path(fault, "lock", name);
}

/* A mistyped or unsupported pragma succeeds, so each is read back. */
static bool set_pragma(Db *db, const Pragma *pragma, Fault *fault)
{
    char sql[128];
    snprintf(sql, sizeof sql, "PRAGMA %s = %s", pragma->name, pragma->value);
    sql_script(db, sql);
    snprintf(sql, sizeof sql, "PRAGMA %s", pragma->name);
    sqlite3_stmt *check = NULL;
    bool set = sqlite3_prepare_v2(db->sqlite, sql, -1, &check, NULL) == SQLITE_OK &&
               sqlite3_step(check) == SQLITE_ROW &&
               strcmp((const char *)sqlite3_column_text(check, 0), pragma->value) == 0;
    sqlite3_finalize(check);
    return sql_settle(db, fault) && (set || fail(fault, FAULT_UNAVAILABLE, "SQLite would not set %s to %s.",
                                                 pragma->name, pragma->value));
}

static bool migrate(Db *db, int version, Fault *fault)
{
    if (version == latest_version())
        return true;
    sql_script(db, "BEGIN IMMEDIATE");
    while (MIGRATIONS[version].name)
        sql_script(db, MIGRATIONS[version++].bytes);
    char sql[128];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT", APPLICATION_ID,
             version);
    sql_script(db, sql);
    return sql_settle(db, fault);
}

static bool prepare_writer(Db *db, const char *path, const char *real, Fault *fault)
{
    /* Until the file is known to be ours and ours alone, closing must not fold in another's log. */
    char log[PATH_MAX + sizeof "-wal"], index[sizeof log];
    snprintf(log, sizeof log, "%s-wal", real);
    snprintf(index, sizeof index, "%s-shm", real);
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, access(log, F_OK) == 0, NULL);
    if (identify(db, path, fault) == NONE || !take_lock(db, real, fault))
        return false;
    sqlite3_db_config(db->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    chmod(real, OWNER_ONLY);
    chmod(log, OWNER_ONLY);
    chmod(index, OWNER_ONLY);
    for (int i = 0; i < COUNT_OF(WRITER_PRAGMAS); i++)
        if (!set_pragma(db, &WRITER_PRAGMAS[i], fault))
            return false;
    int version = identify(db, path, fault);
    if (version == NONE || !migrate(db, version, fault))
        return false;
    /* The last run may have left a commit that it never synced, which a retry would now be told of. */
    db_checkpoint(db);
    return true;
}

Db *db_open_writer(const char *path, Fault *fault)
{
    int created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, OWNER_ONLY);
    if (created >= 0) {
        close(created);
    } else if (errno != EEXIST) {
        refuse_path(fault, "create", path);
        return NULL;
    }
    char real[PATH_MAX];
    Db *db = connect_to(path, SQLITE_OPEN_READWRITE, real, fault);
    if (db && prepare_writer(db, path, real, fault))
        return db;
    db_close(db);
    return NULL;
}

int64_t db_rows_changed(Db *db)
{
    return sqlite3_total_changes64(db->sqlite);
}

void db_checkpoint(Db *db)
{
    sqlite3_wal_checkpoint_v2(db->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}

void db_begin_reading(Db *db)
{
    sql_run(db, "BEGIN", NULL);
}

bool db_end_reading(Db *db, Fault *fault)
{
    sql_run(db, "COMMIT", NULL);
    return sql_settle(db, fault);
}

bool db_check_integrity(Db *db, Fault *fault)
{
    char verdict[200];
    sql_text(db, "PRAGMA integrity_check(1)", NULL, verdict, sizeof verdict);
    return sql_settle(db, fault) &&
           (strcmp(verdict, "ok") == 0 || fail(fault, FAULT_DAMAGED, "The file is damaged: %s.", verdict));
}
