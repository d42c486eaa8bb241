#include "db/sql/query.h"

#include "db/sql/page_cache.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

/* Counting its memory makes every allocation of every connection take one lock. */
static void configure_sqlite(void)
{
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    page_cache_install();
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static void fold_for_search(sqlite3_context *context, G_GNUC_UNUSED int count, sqlite3_value **arguments)
{
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_text(context, text ? text_fold_for_search(text) : NULL, -1, g_free);
}

Db *sql_open(const char *name, int flags, Fault *fault)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_sqlite);
    Db *db = g_malloc0(sizeof *db);
    db->prepared = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (sqlite3_open_v2(name, &db->sqlite, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        fail(fault, FAULT_UNAVAILABLE,
             MESSAGE("cannot_open", ARG_TEXT("path", name), ARG_TEXT("error", sqlite3_errmsg(db->sqlite))));
        sql_close(db);
        return NULL;
    }
    sqlite3_busy_timeout(db->sqlite, BUSY_MILLIS);
    sqlite3_create_function(db->sqlite, "fold_for_search", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            fold_for_search, NULL, NULL);
    return db;
}

void sql_close(Db *db)
{
    if (!db)
        return;
    g_hash_table_unref(db->prepared);
    sqlite3_close(db->sqlite);
    g_free(db);
}

/* A trigger's error counts as damage: the only triggers guard `events`, and fire when the table already holds
 * an event beyond the game's version. */
static void note_error(Db *db)
{
    if (db->error[0])
        return;
    int code = sqlite3_errcode(db->sqlite), cause = sqlite3_system_errno(db->sqlite);
    bool has_cause = cause && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
    snprintf(db->error, sizeof db->error, "%s%s%s", sqlite3_errmsg(db->sqlite), has_cause ? ": " : "",
             has_cause ? strerror(cause) : "");
    db->error_is_damage =
        code == SQLITE_CORRUPT || sqlite3_extended_errcode(db->sqlite) == SQLITE_CONSTRAINT_TRIGGER;
}

static sqlite3_stmt *prepared(Db *db, const char *sql)
{
    sqlite3_stmt *statement = g_hash_table_lookup(db->prepared, sql);
    if (statement)
        return statement;
    if (sqlite3_prepare_v3(db->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(db->prepared, (char *)sql, statement);
    else
        note_error(db);
    return statement;
}

static int bind(sqlite3_stmt *statement, int place, const Value *value)
{
    if (!value->bytes)
        return sqlite3_bind_null(statement, place);
    if (value->kind == VALUE_INT)
        return sqlite3_bind_int64(statement, place, value->number);
    if (value->kind == VALUE_TEXT)
        return sqlite3_bind_text(statement, place, value->bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob(statement, place, value->bytes, (int)value->number, SQLITE_STATIC);
}

/* A full disk rolls the transaction back, and later statements would then commit one by one. So
 * after any error nothing more is run. */
Query query_start(Db *db, const char *sql, const Value *values)
{
    Query query = {db, db->error[0] ? NULL : prepared(db, sql)};
    /* Statements that share a list of values may each stop short of its end. */
    int wanted = sqlite3_bind_parameter_count(query.statement);
    for (int i = 0; i < wanted; i++) {
        g_assert(values && values[i].kind != VALUE_END);
        if (bind(query.statement, i + 1, &values[i]) != SQLITE_OK)
            note_error(db);
    }
    return query;
}

bool query_next(Query *query)
{
    int outcome = query->statement && !query->db->error[0] ? sqlite3_step(query->statement) : SQLITE_DONE;
    if (outcome == SQLITE_ROW)
        return true;
    if (outcome != SQLITE_DONE)
        note_error(query->db);
    query_end(query);
    return false;
}

void query_end(Query *query)
{
    sqlite3_reset(query->statement);
    query->statement = NULL;
}

int64_t query_int(const Query *query, int column)
{
    return sqlite3_column_int64(query->statement, column);
}

const char *query_text(const Query *query, int column)
{
    return (const char *)sqlite3_column_text(query->statement, column);
}

const void *query_blob(const Query *query, int column, size_t *size)
{
    const void *bytes = sqlite3_column_blob(query->statement, column);
    *size = (size_t)sqlite3_column_bytes(query->statement, column);
    return bytes;
}

Digest query_digest(const Query *query, int column)
{
    size_t size;
    const void *bytes = query_blob(query, column, &size);
    Digest digest = {.present = size == DIGEST_BYTES};
    if (digest.present)
        memcpy(digest.bytes, bytes, size);
    return digest;
}

void query_copy_text(const Query *query, int column, char *out, size_t size)
{
    const char *text = query_text(query, column);
    text_copy(out, size, text ? text : "");
}

int sql_run(Db *db, const char *sql, const Value *values)
{
    Query query = query_start(db, sql, values);
    while (query_next(&query))
        continue;
    return db->error[0] ? 0 : sqlite3_changes(db->sqlite);
}

int64_t sql_int(Db *db, const char *sql, const Value *values)
{
    g_auto(Query) query = query_start(db, sql, values);
    return query_next(&query) ? query_int(&query, 0) : 0;
}

bool sql_text(Db *db, const char *sql, const Value *values, char *out, size_t size)
{
    g_auto(Query) query = query_start(db, sql, values);
    out[0] = '\0';
    if (query_next(&query))
        query_copy_text(&query, 0, out, size);
    return out[0] != '\0';
}

void sql_script(Db *db, const char *sql)
{
    if (!db->error[0] && sqlite3_exec(db->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_error(db);
}

int64_t sql_last_row(Db *db)
{
    return sqlite3_last_insert_rowid(db->sqlite);
}

bool sql_take_error(Db *db, Fault *fault)
{
    if (!db->error[0])
        return true;
    if (!sqlite3_get_autocommit(db->sqlite))
        sqlite3_exec(db->sqlite, "ROLLBACK", NULL, NULL, NULL);
    fail(fault, db->error_is_damage ? FAULT_DAMAGED : FAULT_UNAVAILABLE,
         MESSAGE("database_failed", ARG_TEXT("error", db->error)));
    db->error[0] = '\0';
    return false;
}

bool sql_require_undamaged(Db *db, Fault *fault)
{
    if (!db->error[0] || !db->error_is_damage)
        return true;
    fail(fault, FAULT_DAMAGED, MESSAGE("page_damaged"));
    if (!db->transaction)
        db->error[0] = '\0';
    return false;
}
