#include "db/webhooks/outbox.h"

#include "db/games/deadlines.h"
#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "system/clock.h"
#include "system/random_id.h"

#include <string.h>

const char *const WEBHOOK_NAMES[] = {
    "game.challenge", "game.turn",     "game.deadline",
    "game.finished",  "game.declined", "game.seat_left",
    "game.stand_in",  "game.message",  NULL,
};

typedef struct {
    WebhookType type;
    Seat seat;             /* that it is about, or NONE */
    unsigned recipients;   /* a bit for each seat whose player is notified */
    bool includes_creator; /* who need have no seat */
    const char *reason;    /* or null */
} Notification;

static Notification for_seat(WebhookType type, Seat seat)
{
    return (Notification){type, seat, 1U << seat};
}

static Notification for_all(WebhookType type, Seat seat, const Game *game)
{
    Notification notification = {type, seat};
    for (Seat each = 0; each < game->contest.rules.seats; each++)
        notification.recipients |= (unsigned)(each == game_first_seat_like(game, each)) << each;
    return notification;
}

static cJSON *recipients_to_json(const Game *game, const Notification *notification)
{
    cJSON *players = json_array();
    bool creator_left_out = notification->includes_creator;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const char *player = game->seats[seat].player;
        if (!*player || !(notification->recipients >> seat & 1))
            continue;
        json_push(players, json_text(player));
        creator_left_out &= strcmp(player, game->terms.creator) != 0;
    }
    if (creator_left_out)
        json_push(players, json_text(game->terms.creator));
    return players;
}

static bool is_wanted(Db *db, WebhookType type)
{
    const StoreSettings *settings = &transaction_of(db)->settings;
    return settings->outbox_limit && (type < WEBHOOK_DECLINED || settings->webhook_types >> type & 1);
}

/* Like events, webhooks hold ids and no names, so erasing a player leaves nothing here. */
static void enqueue(Db *db, const StoredGame *stored, Notification notification)
{
    if (!is_wanted(db, notification.type))
        return;
    Millis now = wall_clock();
    cJSON *json = json_object();
    json_put(json, "type", json_word(WEBHOOK_NAMES[notification.type]));
    json_put(json, "timestamp", json_time(now));
    cJSON *data = json_put(json, "data", json_object());
    json_put(data, "game", json_word(stored->id));
    json_put(data, "version", json_int(stored->game.version));
    json_put(data, "players", recipients_to_json(&stored->game, &notification));
    json_put(data, "seat", json_int_or_null(notification.seat));
    json_put(data, "deadline", json_time(deadlines_turn_end(stored)));
    if (notification.reason)
        json_put(data, "reason", json_word(notification.reason));
    g_autofree char *body = json_to_text(json);
    char id[ID_SIZE];
    random_id(id);
    sql_run(db, "INSERT INTO outbox (id, body, due_at, chat_of) VALUES ('msg_' || ?1, ?2, ?3, nullif(?4, 0))",
            VALUES(TEXT(id), TEXT(body), INT(now),
                   INT(notification.type == WEBHOOK_MESSAGE ? stored->number : 0)));
    sql_run(db, "DELETE FROM outbox WHERE number <= ?1",
            VALUES(INT(sql_last_row(db) - transaction_of(db)->settings.outbox_limit)));
    transaction_of(db)->changes.webhooks_due = true;
}

static void set_reminder(Db *db, GameNumber game, Millis at)
{
    sql_run(db, "UPDATE games SET remind_at = ?2 WHERE number = ?1",
            VALUES(INT(game), INT_UNLESS(NEVER, at)));
}

static Millis reminder_time(const StoredGame *stored)
{
    const Game *game = &stored->game;
    Millis deadline = deadlines_turn_end(stored);
    return deadline == NEVER || !game_awaited_player(game) ? NEVER
                                                           : deadline - game->terms.turn_seconds * SECOND / 4;
}

void outbox_announce(Db *db, const StoredGame *stored, const Game *before)
{
    const Game *game = &stored->game;
    if (!transaction_of(db)->settings.outbox_limit)
        return;
    for (Seat seat = 0; !before && seat < game->contest.rules.seats; seat++)
        if (game->seats[seat].status == SEAT_CHALLENGED &&
            strcmp(game->seats[seat].player, game->terms.creator) != 0)
            enqueue(db, stored, for_seat(WEBHOOK_CHALLENGE, seat));
    if (game->status == GAME_FINISHED)
        enqueue(db, stored, for_all(WEBHOOK_FINISHED, NONE, game));
    if (game->contest.handovers == (before ? before->contest.handovers : 0))
        return;
    if (game_awaited_player(game))
        enqueue(db, stored, for_seat(WEBHOOK_TURN, game->contest.holder));
    if (game->terms.turn_seconds != NONE)
        set_reminder(db, stored->number, reminder_time(stored));
}

static bool is_decline(const Event *event, const Game *before, const char *by)
{
    return event->type == EVENT_SEAT_FREED && before->seats[event->seat].status == SEAT_CHALLENGED &&
           strcmp(before->seats[event->seat].player, by) == 0 && strcmp(before->terms.creator, by) != 0;
}

void outbox_announce_seats(Db *db, const StoredGame *stored, const Game *before, const GArray *events,
                           const char *by)
{
    const Game *game = &stored->game;
    for (guint i = 0; before && i < events->len; i++) {
        const Event *event = events_at(events, i);
        if (is_decline(event, before, by)) {
            Notification notification = for_all(WEBHOOK_DECLINED, event->seat, game);
            notification.includes_creator = true;
            enqueue(db, stored, notification);
        } else if (event->type == EVENT_SEAT_LEFT && *game->seats[event->seat].player) {
            Notification notification = for_all(WEBHOOK_SEAT_LEFT, event->seat, game);
            notification.reason = LEAVE_REASON_NAMES[event->left_because];
            enqueue(db, stored, notification);
        } else if (event->type == EVENT_TIMED_OUT && game_seat_is_playing(game, event->seat)) {
            enqueue(db, stored, for_seat(WEBHOOK_STAND_IN, event->seat));
        }
    }
}

/* One that is waiting keeps its id and its body. If it leaves somebody out, a new one replaces it. */
void outbox_announce_message(Db *db, const StoredGame *stored, unsigned seats)
{
    if (!is_wanted(db, WEBHOOK_MESSAGE))
        return;
    const Game *game = &stored->game;
    unsigned waiting = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (seat == game_first_seat_like(game, seat) &&
            sql_int(
                db,
                "SELECT 1 FROM outbox, json_each(body, '$.data.players') WHERE chat_of = ?1 AND value = ?2",
                VALUES(INT(stored->number), TEXT(game->seats[seat].player))))
            waiting |= 1U << seat;
    if (!(seats & ~waiting))
        return;
    sql_run(db, "DELETE FROM outbox WHERE chat_of = ?1", VALUES(INT(stored->number)));
    enqueue(db, stored, (Notification){WEBHOOK_MESSAGE, NONE, seats | waiting});
}

void outbox_remind(Db *db, GameNumber game)
{
    Millis now = wall_clock();
    if (!sql_int(db, "SELECT remind_at <= ?2 FROM games WHERE number = ?1", VALUES(INT(game), INT(now))))
        return;
    StoredGame stored;
    /* The game may have moved on, or ended, since the reminder was set. */
    bool loaded = transaction_of(db)->settings.outbox_limit && games_load(db, game, &stored, &(Fault){0});
    Millis due = loaded ? reminder_time(&stored) : NEVER;
    if (loaded && due <= now)
        enqueue(db, &stored, for_seat(WEBHOOK_DEADLINE, stored.game.contest.holder));
    set_reminder(db, game, due <= now ? NEVER : due);
}

/* One that has been sent is set again only if its time has moved into the future. */
void outbox_move_reminder(Db *db, const StoredGame *stored)
{
    if (transaction_of(db)->settings.outbox_limit)
        sql_run(db,
                "UPDATE games SET remind_at = ?2 WHERE number = ?1 AND remind_at IS NOT ?2 AND (remind_at IS "
                "NOT NULL OR ?2 > ?3)",
                VALUES(INT(stored->number), INT_UNLESS(NEVER, reminder_time(stored)), INT(wall_clock())));
}

int outbox_due(Db *db, Millis now, Webhook *out, int max)
{
    g_auto(Query) query =
        query_start(db, "SELECT number, id, body, attempts FROM outbox WHERE due_at <= ?1 ORDER BY due_at",
                    VALUES(INT(now)));
    int count = 0;
    for (; count < max && query_next(&query); count++) {
        out[count].number = query_int(&query, 0);
        query_copy_text(&query, 1, out[count].id, ID_SIZE);
        query_copy_text(&query, 2, out[count].body, WEBHOOK_BODY_SIZE);
        out[count].attempts = (int)query_int(&query, 3);
    }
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

void outbox_bring_forward(Db *db, Millis latest)
{
    sql_run(db, "UPDATE outbox SET due_at = ?1 WHERE due_at > ?1 AND (attempts = 0 OR due_at > ?2)",
            VALUES(INT(wall_clock()), INT(latest)));
}

int64_t outbox_count(Db *db)
{
    return sql_int(db, "SELECT count(*) FROM outbox", NULL);
}
