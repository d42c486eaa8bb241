#include "db/games/messages.h"

#include "db/sql/query.h"
#include "db/store/writing.h"
#include "system/clock.h"

bool messages_allow(const StoredGame *stored, const char *player, Fault *fault)
{
    return (!stored->imported && game_seated_since(&stored->game, player)) ||
           fail(fault, FAULT_FORBIDDEN, "The chat is private to those who have a seat in this game.");
}

int messages_post(Db *db, const StoredGame *stored, const char *player, const char *text)
{
    int64_t seq =
        1 + sql_int(db, "SELECT max(seq) FROM messages WHERE game = ?1", VALUES(INT(stored->number)));
    sql_run(db, "INSERT INTO messages VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            VALUES(INT(stored->number), INT(seq), INT(stored->game.version), TEXT(player), TEXT(text),
                   INT(wall_clock())));
    writing_note_game(db, stored->number);
    return (int)seq;
}

bool messages_next(Db *db, GameNumber game, int since, int after, Message *out)
{
    Query query =
        query_start(db,
                    "SELECT seq, player, name, text, at FROM messages JOIN players ON players.id = player"
                    " WHERE game = ?1 AND seq > ?2 AND version >= ?3 AND text IS NOT NULL ORDER BY seq",
                    VALUES(INT(game), INT(after), INT(since)));
    if (!query_next(&query))
        return false;
    out->seq = (int)query_int(&query, 0);
    query_copy_text(&query, 1, out->player, sizeof out->player);
    query_copy_text(&query, 2, out->name, sizeof out->name);
    query_copy_text(&query, 3, out->text, sizeof out->text);
    out->at = query_int(&query, 4);
    query_end(&query);
    return true;
}
