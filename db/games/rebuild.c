#include "db/games/rebuild.h"

#include "db/games/derived.h"
#include "db/games/log.h"
#include "db/sql/query.h"
#include "db/store/set_aside.h"
#include "db/store/transaction.h"

#include <limits.h>

#define STALE_GAMES \
    " FROM games INDEXED BY games_by_derived_version WHERE derived_version < ?1 AND" NOT_SET_ASIDE

int rebuild_due(Db *db, GameNumber *out, int max)
{
    g_auto(Query) query =
        query_start(db, "SELECT number" STALE_GAMES " ORDER BY derived_version DESC, number DESC",
                    VALUES(INT(DERIVED_VERSION)));
    int count = 0;
    while (count < max && query_next(&query))
        out[count++] = query_int(&query, 0);
    return count;
}

int64_t rebuild_count(Db *db)
{
    return sql_int(db, "SELECT count(*)" STALE_GAMES, VALUES(INT(DERIVED_VERSION)));
}

/* Every change to a game brings it up to date, so one that is still stale is as the caller replayed it. */
bool rebuild_write(Db *db, void *context, Fault *fault)
{
    const Rebuild *rebuild = context;
    StoredGame stored;
    transaction_of(db)->current_game = rebuild->number;
    if (!games_load_as(db, rebuild->number, &rebuild->replayed, &stored, fault))
        return false;
    if (!stored.stale && !rebuild->even_if_current)
        return true;
    if (!stored.game.version && !log_replay(db, stored.number, INT_MAX, &stored.game, fault))
        return false;
    games_load_absences(db, &stored);
    derived_write(db, &stored, NULL);
    return true;
}
