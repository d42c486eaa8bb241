#include "db/games/archives.h"

#include "db/games/log.h"
#include "db/people/players.h"
#include "db/sql/query.h"

#include <limits.h>

static void add_name(Db *db, Archive *archive, const char *player)
{
    char name[NAME_SIZE];
    if (players_find_name(db, player, name))
        archive_add_name(archive, player, name);
}

void log_read_archive(Db *db, GameNumber game, Archive *out)
{
    if (log_read_as_stored(db, game, 0, INT_MAX, &out->events, &out->unreadable) && !out->events.count)
        fail(&out->unreadable, FAULT_DAMAGED, "It is missing.");
    Query query = query_start(db, "SELECT labels FROM games WHERE number = ?1", VALUES(INT(game)));
    const char *labels = query_next(&query) ? query_text(&query, 0) : NULL;
    bool imported = labels != NULL;
    if (imported)
        out->names = cJSON_Parse(labels);
    query_end(&query);
    const char *players[ARCHIVE_PLAYERS];
    for (int i = 0, count = imported ? 0 : archive_players(out, players); i < count; i++)
        add_name(db, out, players[i]);
}

bool log_export(Db *db, GameNumber game, Archive *out, Fault *fault)
{
    log_read_archive(db, game, out);
    if (!out->unreadable.code)
        return true;
    *fault = out->unreadable;
    return log_damaged_at(fault, out->events.count + 1);
}
