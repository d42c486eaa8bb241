#include "db/people/inbox.h"

#include "base/memory.h"
#include "db/sql/query.h"

#include <stdlib.h>
#include <string.h>

#define TURNS " FROM games INDEXED BY games_inbox WHERE waits_for = ?1"
#define CHALLENGES " FROM members WHERE player = ?1 AND challenged"

InboxCounts inbox_count(Db *db, const char *player)
{
    return (InboxCounts){(int)sql_int(db, "SELECT count(*)" TURNS, VALUES(TEXT(player))),
                         (int)sql_int(db, "SELECT count(*)" CHALLENGES, VALUES(TEXT(player)))};
}

/* Where the game is in the set, or would go. */
static int place_in(const GameSet *set, GameNumber game)
{
    int low = 0;
    for (int high = set->count; low < high;) {
        int middle = (low + high) / 2;
        if (set->games[middle] < game)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void set_membership(GameSet *set, GameNumber game, bool belongs)
{
    int place = place_in(set, game);
    if (belongs == (place < set->count && set->games[place] == game))
        return;
    if (belongs && set->count == set->capacity) {
        set->capacity += set->capacity / 2 + 4;
        set->games = allocated(reallocarray(set->games, (size_t)set->capacity, sizeof game));
    }
    GameNumber *at = set->games + place;
    if (belongs) {
        memmove(at + 1, at, (size_t)(set->count++ - place) * sizeof game);
        *at = game;
    } else {
        memmove(at, at + 1, (size_t)(--set->count - place) * sizeof game);
    }
}

static void load_set(Db *db, const char *sql, const char *player, GameSet *set)
{
    Query query = query_start(db, sql, VALUES(TEXT(player)));
    while (query_next(&query))
        set_membership(set, query_int(&query, 0), true);
}

void inbox_load(Db *db, const char *player, Inbox *inbox)
{
    load_set(db, "SELECT number" TURNS " ORDER BY number", player, &inbox->turns);
    load_set(db, "SELECT game" CHALLENGES, player, &inbox->challenges);
}

void inbox_free(Inbox *inbox)
{
    free(inbox->turns.games);
    free(inbox->challenges.games);
}

bool inbox_update(Db *db, const char *player, GameNumber game, Inbox *inbox, GameGlance *out)
{
    Query query =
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
    set_membership(&inbox->turns, game, out->my_turn);
    set_membership(&inbox->challenges, game, query_int(&query, 4));
    query_end(&query);
    return true;
}
