#include "db/people/blocks.h"

#include "db/people/players.h"
#include "db/sql/query.h"

#include <string.h>

bool blocks_add(Db *db, const char *blocker, const char *player, Fault *fault)
{
    if (strcmp(blocker, player) == 0)
        return fail_field(fault, "player", "must be somebody else: you cannot block yourself.");
    if (!players_find(db, player, &(Player){0}, fault))
        return false;
    if (blocks_exist(db, blocker, player))
        return true;
    if (sql_int(db, "SELECT count(*) FROM blocks WHERE blocker = ?1", VALUES(TEXT(blocker))) >= MAX_BLOCKS)
        return fail_field(fault, "blocks", "are limited to %d a player. Lift one first.", MAX_BLOCKS);
    sql_run(db, "INSERT INTO blocks (blocker, blocked) VALUES (?1, ?2)", VALUES(TEXT(blocker), TEXT(player)));
    return true;
}

void blocks_remove(Db *db, const char *blocker, const char *player)
{
    sql_run(db, "DELETE FROM blocks WHERE blocker = ?1 AND blocked = ?2",
            VALUES(TEXT(blocker), TEXT(player)));
}

bool blocks_exist(Db *db, const char *blocker, const char *player)
{
    return sql_int(db, "SELECT 1 FROM blocks WHERE blocker = ?1 AND blocked = ?2",
                   VALUES(TEXT(blocker), TEXT(player)));
}

bool blocks_allow(Db *db, const char *blocker, const char *player, const char *deed, Fault *fault)
{
    return !blocks_exist(db, blocker, player) ||
           fail(fault, FAULT_FORBIDDEN, "That player does not wish to play with you, so you cannot %s.",
                deed);
}
