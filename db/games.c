#include "db/games.h"

#include "db/log.h"
#include "db/players.h"
#include "db/sql/query.h"
#include "engine/record/snapshot.h"

#include <limits.h>
#include <string.h>

static bool not_found(Fault *fault)
{
    return fail(fault, FAULT_NOT_FOUND, "There is no game with this id.");
}

void games_insert(Db *db, StoredGame *stored, const char *labels)
{
    sql_run(db, "INSERT INTO games (id, public, invite, secret, labels) VALUES (?1, ?2, ?3, ?4, ?5)",
            VALUES(TEXT(stored->id), INT(stored->public), TEXT(stored->invite), DIGEST(stored->secret),
                   TEXT(labels)));
    stored->number = sql_last_row(db);
}

bool games_find(Db *db, const char *id, GameNumber *number, Fault *fault)
{
    *number = sql_int(db, "SELECT number FROM games WHERE id = ?1", VALUES(TEXT(id)));
    return *number || not_found(fault);
}

void games_id(Db *db, GameNumber number, char id[ID_SIZE])
{
    sql_text(db, "SELECT id FROM games WHERE number = ?1", VALUES(INT(number)), id, ID_SIZE);
}

#define SELECT_GAME "SELECT id, public, labels IS NOT NULL, invite, secret, snapshot, number FROM games"

static bool load(Db *db, const char *sql, Value key, StoredGame *out, Fault *fault)
{
    Query query = query_start(db, sql, VALUES(key));
    if (!query_next(&query))
        return not_found(fault);
    out->number = query_int(&query, 6);
    query_copy_text(&query, 0, out->id, ID_SIZE);
    out->public = query_int(&query, 1);
    out->imported = query_int(&query, 2);
    query_copy_text(&query, 3, out->invite, ID_SIZE);
    out->secret = query_digest(&query, 4);
    size_t size;
    const void *snapshot = query_blob(&query, 5, &size);
    bool restored = snapshot_read(snapshot, size, &out->game);
    query_end(&query);
    return restored || log_replay(db, out->number, INT_MAX, &out->game, fault);
}

bool games_load(Db *db, GameNumber number, StoredGame *out, Fault *fault)
{
    return load(db, SELECT_GAME " WHERE number = ?1", INT(number), out, fault);
}

bool games_load_by_id(Db *db, const char *id, StoredGame *out, Fault *fault)
{
    return load(db, SELECT_GAME " WHERE id = ?1", TEXT(id), out, fault);
}

void games_load_names(Db *db, StoredGame *stored)
{
    const GameSeat *seats = stored->game.seats;
    for (Seat seat = 0; seat < MAX_SEATS; seat++) {
        char *name = stored->names[seat];
        Seat same = game_first_seat_like(&stored->game, seat);
        if (!seats[seat].player[0])
            name[0] = '\0';
        else if (same < seat)
            memcpy(name, stored->names[same], NAME_SIZE);
        else if (stored->imported)
            sql_text(db, "SELECT value FROM games, json_each(labels) WHERE number = ?1 AND key = ?2",
                     VALUES(INT(stored->number), TEXT(seats[seat].player)), name, NAME_SIZE);
        else
            players_find_name(db, seats[seat].player, name);
    }
}

bool games_rewind(Db *db, StoredGame *stored, int seq, Fault *fault)
{
    return seq == stored->game.version || log_replay(db, stored->number, seq, &stored->game, fault);
}

GameNumber games_next(Db *db, GameNumber after, char id[ID_SIZE])
{
    GameNumber next = sql_int(db,
                              "SELECT min(next) FROM (SELECT min(number) AS next FROM games WHERE number > ?1"
                              " UNION ALL SELECT min(game) FROM events WHERE game > ?1)",
                              VALUES(INT(after)));
    games_id(db, next, id);
    return next;
}

int64_t games_count(Db *db)
{
    return sql_int(db, "SELECT count(*) FROM games", NULL);
}
