#include "db/people/blocks.h"

#include "db/sql/query.h"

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
