#include "db/sql/schema.h"

#include "base/embedded.h"

#include <sqlite3.h>
#include <stdio.h>

enum { APPLICATION_ID = 0x5441424C }; /* "TABL" */

extern const EmbeddedFile MIGRATIONS[];

int schema_latest(void)
{
    int version = 0;
    while (MIGRATIONS[version].name)
        version++;
    return version;
}

int schema_identify(Db *db, const char *path, Fault *fault)
{
    int64_t application = sql_int(db, "PRAGMA application_id", NULL);
    int64_t version = sql_int(db, "PRAGMA user_version", NULL);
    bool empty = !application && !version && !sql_int(db, "SELECT count(*) FROM sqlite_schema", NULL);
    if (db->error[0])
        fail(fault, FAULT_UNAVAILABLE,
             MESSAGE("database_unreadable", ARG_TEXT("path", path), ARG_TEXT("error", db->error)));
    else if (!empty && (application != APPLICATION_ID || version < 1))
        fail(fault, FAULT_UNAVAILABLE, MESSAGE("not_a_database", ARG_TEXT("path", path)));
    else if (version > schema_latest())
        fail(fault, FAULT_UNAVAILABLE,
             MESSAGE("database_too_new", ARG_TEXT("path", path), ARG_INT("schema", (int)version),
                     ARG_INT("latest", schema_latest())));
    else
        return (int)version;
    return NONE;
}

bool schema_migrate(Db *db, int version, Fault *fault)
{
    if (version == schema_latest())
        return true;
    sql_script(db, "BEGIN IMMEDIATE");
    while (MIGRATIONS[version].name)
        sql_script(db, MIGRATIONS[version++].bytes);
    g_autofree char *sql = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                                           APPLICATION_ID, version);
    sql_script(db, sql);
    return sql_take_error(db, fault);
}

static bool has_column(Db *db, const char *table, const char *column)
{
    return sql_int(db, "SELECT 1 FROM pragma_table_info(?1, 'main') WHERE ?2 IS NULL OR name = ?2",
                   VALUES(TEXT(table), TEXT(column)));
}

/* A temporary view hides the table of the same name. */
static void present_table(Db *db, Db *latest, const char *table)
{
    g_autoptr(GString) view = g_string_new("");
    g_string_append_printf(view, "CREATE TEMP VIEW \"%s\" AS SELECT", table);
    Query columns = query_start(
        latest, "SELECT name, coalesce(dflt_value, 'NULL') FROM pragma_table_info(?1)", VALUES(TEXT(table)));
    bool lacks_any = false;
    for (const char *separator = ""; query_next(&columns); separator = ",") {
        const char *name = query_text(&columns, 0);
        bool lacks = !has_column(db, table, name);
        g_string_append_printf(view, "%s %s%s\"%s\"", separator, lacks ? query_text(&columns, 1) : "",
                               lacks ? " AS " : "", name);
        lacks_any |= lacks;
    }
    if (has_column(db, table, NULL))
        g_string_append_printf(view, " FROM main.\"%s\"", table);
    else
        g_string_append(view, " WHERE false");
    if (lacks_any)
        sql_script(db, view->str);
}

bool schema_present_as_latest(Db *db, Fault *fault)
{
    Db *latest = sql_open(":memory:", SQLITE_OPEN_READWRITE, fault);
    if (!latest || !schema_migrate(latest, 0, fault)) {
        sql_close(latest);
        return false;
    }
    sql_script(db, "PRAGMA temp_store = MEMORY");
    Query tables = query_start(latest, SELECT_TABLES, NULL);
    while (query_next(&tables))
        present_table(db, latest, query_text(&tables, 0));
    sql_close(latest);
    return sql_take_error(db, fault);
}
