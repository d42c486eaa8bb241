#include "db/people/inbox.h"

#include "db/sql/query.h"

#define TURNS " FROM games INDEXED BY games_inbox WHERE waits_for = ?1"
#define CHALLENGES " FROM members WHERE player = ?1 AND challenged"

InboxCounts inbox_count(Db *db, const char *player)
{
    return (InboxCounts){(int)sql_int(db, "SELECT count(*)" TURNS, VALUES(TEXT(player))),
                         (int)sql_int(db, "SELECT count(*)" CHALLENGES, VALUES(TEXT(player)))};
}

static void set_membership(GHashTable *set, GameNumber game, bool belongs)
{
    if (belongs)
        g_hash_table_add(set, GSIZE_TO_POINTER(game));
    else
        g_hash_table_remove(set, GSIZE_TO_POINTER(game));
}

static GHashTable *load_set(Db *db, const char *sql, const char *player)
{
    GHashTable *set = g_hash_table_new(NULL, NULL);
    Query query = query_start(db, sql, VALUES(TEXT(player)));
    while (query_next(&query))
        set_membership(set, query_int(&query, 0), true);
    return set;
}

void inbox_load(Db *db, const char *player, Inbox *inbox)
{
    inbox->turns = load_set(db, "SELECT number" TURNS, player);
    inbox->challenges = load_set(db, "SELECT game" CHALLENGES, player);
}

void inbox_free(Inbox *inbox)
{
    g_clear_pointer(&inbox->turns, g_hash_table_unref);
    g_clear_pointer(&inbox->challenges, g_hash_table_unref);
}

bool inbox_update(Db *db, const char *player, GameNumber game, Inbox *inbox, GameSummary *out)
{
    g_auto(Query) query =
        query_start(db,
                    "SELECT id, status, (SELECT max(seq) FROM events WHERE game = ?2), waits_for IS ?1,"
                    " EXISTS (SELECT 1" CHALLENGES " AND game = ?2) FROM games WHERE number = ?2",
                    VALUES(TEXT(player), INT(game)));
    if (!query_next(&query))
        return false;
    query_copy_text(&query, 0, out->id, sizeof out->id);
    query_copy_text(&query, 1, out->status, sizeof out->status);
    out->version = (int)query_int(&query, 2);
    out->my_turn = query_int(&query, 3);
    set_membership(inbox->turns, game, out->my_turn);
    set_membership(inbox->challenges, game, query_int(&query, 4));
    return true;
}
