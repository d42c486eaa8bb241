#include "db/webhooks/outbox.h"

#include "db/sql/query.h"
#include "db/store/writing.h"
#include "engine/record/json.h"
#include "system/clock.h"
#include "system/random_id.h"

#include <string.h>

static cJSON *players_to_tell(const Game *game, Seat only)
{
    cJSON *players = json_array();
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const char *player = game->seats[seat].player;
        if (*player && seat == (only == NONE ? game_first_seat_like(game, seat) : only))
            json_push(players, json_text(player));
    }
    return players;
}

/* Like events, webhooks hold ids and no names, so erasing a player leaves nothing here. */
static void enqueue(Db *db, const StoredGame *stored, const char *type, Seat seat)
{
    Millis now = wall_clock();
    cJSON *json = json_object();
    json_put(json, "type", json_word(type));
    json_put(json, "timestamp", json_time(now));
    cJSON *data = json_put(json, "data", json_object());
    json_put(data, "game", json_word(stored->id));
    json_put(data, "version", json_int(stored->game.version));
    json_put(data, "players", players_to_tell(&stored->game, seat));
    json_put(data, "seat", json_int_or_null(seat));
    json_put(data, "deadline", json_time(game_deadline(&stored->game)));
    Buffer body = {0};
    json_write(json, &body);
    char id[ID_SIZE];
    random_id(id);
    sql_run(db, "INSERT INTO outbox (id, body, due_at) VALUES ('msg_' || ?1, ?2, ?3)",
            VALUES(TEXT(id), TEXT(body.bytes), INT(now)));
    buffer_free(&body);
    sql_run(db, "DELETE FROM outbox WHERE number <= ?1",
            VALUES(INT(sql_last_row(db) - writing_of(db)->settings.outbox_limit)));
    writing_of(db)->changes.webhooks_due = true;
}

static void set_reminder(Db *db, GameNumber game, Millis at)
{
    sql_run(db, "UPDATE games SET remind_at = ?2 WHERE number = ?1",
            VALUES(INT(game), INT_UNLESS(NEVER, at)));
}

static Millis reminder_time(const Game *game)
{
    Millis deadline = game_deadline(game);
    return deadline == NEVER || !game_awaited_player(game) ? NEVER
                                                           : deadline - game->terms.turn_seconds * SECOND / 4;
}

void outbox_announce(Db *db, const StoredGame *stored, const Game *before)
{
    const Game *game = &stored->game;
    if (!writing_of(db)->settings.outbox_limit)
        return;
    for (Seat seat = 0; !before && seat < game->contest.rules.seats; seat++)
        if (game->seats[seat].status == SEAT_CHALLENGED &&
            strcmp(game->seats[seat].player, game->terms.creator) != 0)
            enqueue(db, stored, "game.challenge", seat);
    if (game->status == GAME_FINISHED)
        enqueue(db, stored, "game.finished", NONE);
    if (game->contest.handovers == (before ? before->contest.handovers : 0))
        return;
    if (game_awaited_player(game))
        enqueue(db, stored, "game.turn", game->contest.holder);
    if (game->terms.turn_seconds != NONE)
        set_reminder(db, stored->number, reminder_time(game));
}

void outbox_remind(Db *db, GameNumber game)
{
    Millis now = wall_clock();
    if (!sql_int(db, "SELECT remind_at <= ?2 FROM games WHERE number = ?1", VALUES(INT(game), INT(now))))
        return;
    StoredGame stored;
    Fault ignored;
    /* The game may have moved on, or ended, since the reminder was set. */
    if (writing_of(db)->settings.outbox_limit && games_load(db, game, &stored, &ignored) &&
        reminder_time(&stored.game) <= now)
        enqueue(db, &stored, "game.deadline", stored.game.contest.holder);
    set_reminder(db, game, NEVER);
}

int outbox_due(Db *db, Millis now, Webhook *out, int most)
{
    Query query =
        query_start(db, "SELECT number, id, body, attempts FROM outbox WHERE due_at <= ?1 ORDER BY due_at",
                    VALUES(INT(now)));
    int count = 0;
    for (; count < most && query_next(&query); count++) {
        out[count].number = query_int(&query, 0);
        query_copy_text(&query, 1, out[count].id, ID_SIZE);
        query_copy_text(&query, 2, out[count].body, WEBHOOK_BODY_SIZE);
        out[count].attempts = (int)query_int(&query, 3);
    }
    query_end(&query);
    return count;
}

/* A number can be used again once its webhook has been dropped, so the id is matched too. */
void outbox_attempted(Db *db, const Webhook *webhook, Millis next)
{
    sql_run(db,
            next == NEVER
                ? "DELETE FROM outbox WHERE number = ?1 AND id = ?2"
                : "UPDATE outbox SET attempts = attempts + 1, due_at = ?3 WHERE number = ?1 AND id = ?2",
            VALUES(INT(webhook->number), TEXT(webhook->id), INT(next)));
}

int64_t outbox_count(Db *db)
{
    return sql_int(db, "SELECT count(*) FROM outbox", NULL);
}
