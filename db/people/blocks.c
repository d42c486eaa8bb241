#include "db/people/blocks.h"

#include "db/people/players.h"
#include "db/sql/query.h"

#include <string.h>

bool blocks_add(Db *db, const char *blocker, const char *player, Fault *fault)
{
    if (strcmp(blocker, player) == 0)
        return fail_field(fault, "player", MESSAGE("cannot_block_oneself"));
    if (!players_find(db, player, &(Player){0}, fault))
        return false;
    if (blocks_exist(db, blocker, player))
        return true;
    if (sql_int(db, "SELECT count(*) FROM blocks WHERE blocker = ?1", VALUES(TEXT(blocker))) >= MAX_BLOCKS)
        return fail_field(fault, "blocks", MESSAGE("too_many_blocks", ARG_INT("max", MAX_BLOCKS)));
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

bool blocks_allow(Db *db, const char *blocker, const char *player, const char *message_id, Fault *fault)
{
    return !blocks_exist(db, blocker, player) || fail(fault, FAULT_FORBIDDEN, MESSAGE(message_id));
}
