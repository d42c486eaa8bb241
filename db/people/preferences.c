#include "db/people/preferences.h"

#include "db/sql/query.h"

const char *const NOTICE_NAMES[] = {"turn", "challenge", "deadline", "offer", "message", "finished", NULL};

Preferences preferences_of(Db *db, const char *player)
{
    g_auto(Query) query = query_start(
        db, "SELECT language, push_kinds, email_kinds FROM players WHERE id = ?1", VALUES(TEXT(player)));
    if (!query_next(&query))
        return (Preferences){ENGLISH};
    return (Preferences){language_for(query_text(&query, 0)), (unsigned)query_int(&query, 1),
                         (unsigned)query_int(&query, 2)};
}

void preferences_store(Db *db, const char *player, Preferences preferences)
{
    sql_run(db, "UPDATE players SET language = ?2, push_kinds = ?3, email_kinds = ?4 WHERE id = ?1",
            VALUES(TEXT(player), TEXT(preferences.language->code), INT(preferences.push_kinds),
                   INT(preferences.email_kinds)));
}
