#include "db/people/emails.h"

#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "system/clock.h"

#define SELECT_EMAIL                                                                                      \
    "SELECT player, address, code, in_doubt FROM emails WHERE confirmed = ?2 AND (confirmed OR abs(?3 - " \
    "set_at) < ?4)"

static bool find(Db *db, const char *sql, const char *key, bool confirmed, Email *out)
{
    g_auto(Query) query =
        query_start(db, sql, VALUES(TEXT(key), INT(confirmed), INT(wall_clock()), INT(DAY)));
    if (!query_next(&query))
        return false;
    *out = (Email){.confirmed = confirmed, .in_doubt = query_int(&query, 3)};
    query_copy_text(&query, 0, out->player, sizeof out->player);
    query_copy_text(&query, 1, out->address, sizeof out->address);
    query_copy_text(&query, 2, out->code, sizeof out->code);
    return true;
}

bool emails_find(Db *db, const char *player, bool confirmed, Email *out)
{
    return find(db, SELECT_EMAIL " AND player = ?1", player, confirmed, out);
}

bool emails_find_by_code(Db *db, const char *code, bool confirmed, Email *out)
{
    return find(db, SELECT_EMAIL " AND code = ?1", code, confirmed, out);
}

void emails_remove(Db *db, const char *player)
{
    if (sql_run(db, "DELETE FROM emails WHERE player = ?1", VALUES(TEXT(player)))) {
        sql_run(db, "DELETE FROM links WHERE player = ?1 AND token IS NULL", VALUES(TEXT(player)));
        transaction_of(db)->changes.text_erased = true;
    }
}

void emails_unsubscribe(Db *db, const char *address)
{
    sql_run(db,
            "UPDATE players SET email_kinds = 0 WHERE id IN (SELECT player FROM emails WHERE address = ?1 "
            "AND confirmed)",
            VALUES(TEXT(address)));
}
