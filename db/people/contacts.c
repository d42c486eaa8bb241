#include "db/people/contacts.h"

#include "db/sql/query.h"

static int collect(Db *db, const char *sql, const char *player, const int64_t after[2], Contact *out, int max)
{
    Query query = query_start(
        db, sql, VALUES(TEXT(player), INT(after[0] ? after[0] : INT64_MAX), INT(after[1]), INT(max)));
    int count = 0;
    for (; query_next(&query); count++) {
        out[count] = (Contact){.place = {query_int(&query, 0), query_int(&query, 1)}};
        query_copy_text(&query, 2, out[count].player.id, ID_SIZE);
        query_copy_text(&query, 3, out[count].player.name, NAME_SIZE);
        query_copy_text(&query, 4, out[count].game, ID_SIZE);
    }
    return count;
}

/* People met in the same game are told apart by their rank among its members. */
int contacts_played(Db *db, const char *player, const int64_t after[2], Contact *out, int max)
{
    return collect(
        db,
        "WITH met AS (SELECT theirs.player AS other, max(mine.game) AS latest"
        "  FROM members AS mine CROSS JOIN members AS theirs ON theirs.game = mine.game"
        "  WHERE mine.player = ?1 AND mine.seated AND theirs.seated AND theirs.player != ?1"
        "  AND EXISTS (SELECT 1 FROM events WHERE events.game = theirs.game AND type = 'game_started')"
        "  GROUP BY other)"
        " SELECT latest, (SELECT count(*) FROM members WHERE game = latest AND player < other) AS rank,"
        " other, name, (SELECT games.id FROM games WHERE number = latest)"
        " FROM met CROSS JOIN players ON players.id = other"
        " WHERE name IS NOT NULL AND (latest, rank) < (?2, ?3)"
        " AND other NOT IN (SELECT blocked FROM blocks WHERE blocker = ?1)"
        " ORDER BY latest DESC, rank DESC LIMIT ?4",
        player, after, out, max);
}

int contacts_blocked(Db *db, const char *player, const int64_t after[2], Contact *out, int max)
{
    return collect(db,
                   "SELECT number, 0, id, name, NULL FROM blocks CROSS JOIN players ON id = blocked"
                   " WHERE blocker = ?1 AND +number < ?2 ORDER BY +number DESC LIMIT ?4",
                   player, after, out, max);
}

bool contacts_have_played(Db *db, const char *player, const char *other)
{
    return sql_int(
        db,
        "SELECT 1 FROM members AS mine CROSS JOIN members AS theirs ON theirs.game = mine.game"
        " WHERE mine.player = ?1 AND mine.seated AND theirs.player = ?2 AND theirs.seated"
        " AND EXISTS (SELECT 1 FROM events WHERE events.game = mine.game AND type = 'game_started')",
        VALUES(TEXT(player), TEXT(other)));
}
