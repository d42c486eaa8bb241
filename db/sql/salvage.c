/* The copy has the schema of the original, whatever its version, so a server migrates it like any other. */
#include "db/sql/backup.h"

#include "base/fields.h"
#include "db/sql/query.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Db *from, *to;
    Salvage *salvage;
    const char *name;
    sqlite3_stmt *insert;
    int game_column; /* NONE if its rows belong to no game */
} Table;

static int compare_games(const void *one, const void *other)
{
    GameNumber a = *(const GameNumber *)one, b = *(const GameNumber *)other;
    return (a > b) - (a < b);
}

static bool is_kept(const Table *table, sqlite3_stmt *row)
{
    GameNumber game = table->game_column == NONE ? 0 : sqlite3_column_int64(row, table->game_column);
    return !game ||
           bsearch(&game, table->salvage->games, table->salvage->game_count, sizeof game, compare_games);
}

static sqlite3_stmt *prepare_and_free(Db *db, char *sql)
{
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(db->sqlite, sql, -1, &statement, NULL);
    sqlite3_free(sql);
    return statement;
}

/* Copies rows until there are no more, which is true, or until a page cannot be read. */
static bool copy_rows(const Table *table, sqlite3_stmt *rows)
{
    int outcome;
    while ((outcome = sqlite3_step(rows)) == SQLITE_ROW) {
        if (!is_kept(table, rows))
            continue;
        for (int i = 0; i < sqlite3_column_count(rows); i++)
            sqlite3_bind_value(table->insert, i + 1, sqlite3_column_value(rows, i));
        query_next(&(Query){table->to, table->insert});
    }
    sqlite3_reset(rows);
    return outcome == SQLITE_DONE;
}

/* A game at a time, so that each is reached without passing another's damage. */
static bool copy_by_game(const Table *table, const char *column)
{
    sqlite3_stmt *rows = prepare_and_free(
        table->from, sqlite3_mprintf("SELECT * FROM main.\"%w\" WHERE \"%w\" = ?", table->name, column));
    bool whole = true;
    for (size_t i = 0; i < table->salvage->game_count; i++) {
        sqlite3_bind_int64(rows, 1, table->salvage->games[i]);
        whole &= copy_rows(table, rows);
    }
    sqlite3_finalize(rows);
    return whole;
}

static bool copy_in_order(const Table *table, const char *order)
{
    char key[256];
    sql_text(table->from,
             "SELECT CASE WHEN (SELECT wr FROM pragma_table_list(?1) WHERE schema = 'main')"
             " THEN (SELECT name FROM pragma_table_info(?1, 'main') WHERE pk = 1) ELSE 'rowid' END",
             VALUES(TEXT(table->name)), key, sizeof key);
    sqlite3_stmt *rows = prepare_and_free(
        table->from, sqlite3_mprintf("SELECT * FROM main.\"%w\" ORDER BY %w %s", table->name, key, order));
    bool whole = copy_rows(table, rows);
    sqlite3_finalize(rows);
    return whole;
}

static void copy_table(Table table)
{
    const Value *name = VALUES(TEXT(table.name));
    char places[256];
    sql_text(table.from, "SELECT group_concat('?') FROM pragma_table_info(?1, 'main')", name, places,
             sizeof places);
    table.game_column =
        (int)sql_int(table.from, "SELECT cid + 1 FROM pragma_table_info(?1, 'main') WHERE name = 'game'",
                     name) -
        1;
    table.insert = prepare_and_free(
        table.to, sqlite3_mprintf("INSERT OR IGNORE INTO \"%w\" VALUES (%s)", table.name, places));
    bool games = strcmp(table.name, "games") == 0, events = strcmp(table.name, "events") == 0;
    if (!(games || events ? copy_by_game(&table, games ? "number" : "game") : copy_in_order(&table, "ASC"))) {
        list_word(table.salvage->lossy_tables, table.name);
        copy_in_order(&table, "DESC"); /* what lies beyond the damage is reached from the other end */
    }
    sqlite3_finalize(table.insert);
}

static void copy_schema(Db *from, Db *to, bool tables)
{
    Query parts = query_start(from,
                              "SELECT sql FROM main.sqlite_schema WHERE (type = 'table') = ?1"
                              " AND name NOT GLOB 'sqlite_*' ORDER BY rowid",
                              VALUES(INT(tables)));
    while (query_next(&parts))
        sql_script(to, query_text(&parts, 0));
}

bool db_salvage(Db *db, const Copy *copy, Salvage *salvage, Fault *fault)
{
    Db *to = sql_open(copy->partial, SQLITE_OPEN_READWRITE, fault);
    if (!to)
        return false;
    db_begin_read(db);
    g_autofree char *begin = g_strdup_printf("PRAGMA journal_mode = OFF; PRAGMA application_id = %lld;"
                                             " PRAGMA user_version = %lld; BEGIN",
                                             (long long)sql_int(db, "PRAGMA application_id", NULL),
                                             (long long)sql_int(db, "PRAGMA user_version", NULL));
    sql_script(to, begin);
    copy_schema(db, to, true);
    Query tables = query_start(db, SELECT_TABLES, NULL);
    while (query_next(&tables))
        copy_table((Table){db, to, salvage, query_text(&tables, 0)});
    copy_schema(db, to, false);
    sql_script(to, "COMMIT");
    bool read = db_end_read(db, fault), written = sql_take_error(to, fault);
    sql_close(to);
    return read && written;
}
