#include "db/people/operator_log.h"

#include "db/sql/query.h"
#include "system/clock.h"

void operator_log_add(Db *db, const char *act, const char *player, const char *game, int message)
{
    sql_run(db, "INSERT INTO operator_log (at, act, player, game_id, message) VALUES (?1, ?2, ?3, ?4, ?5)",
            VALUES(INT(wall_clock()), TEXT(act), TEXT(player), TEXT(game), INT_UNLESS(0, message)));
}

bool operator_log_next(Db *db, int64_t after, OperatorAct *out)
{
    g_auto(Query) query =
        query_start(db,
                    "SELECT number, at, act, player, game_id, message FROM operator_log WHERE "
                    "number > ?1 ORDER BY number",
                    VALUES(INT(after)));
    if (!query_next(&query))
        return false;
    *out = (OperatorAct){query_int(&query, 0), query_int(&query, 1), .message = (int)query_int(&query, 5)};
    query_copy_text(&query, 2, out->act, ID_SIZE);
    query_copy_text(&query, 3, out->player, ID_SIZE);
    query_copy_text(&query, 4, out->game, ID_SIZE);
    return true;
}
