#include "db/derived.h"

#include "db/log.h"
#include "db/sql/query.h"
#include "engine/game/dice.h"
#include "engine/record/snapshot.h"

#include <limits.h>
#include <string.h>

/* A game that no person is playing waits this much longer for the bots. */
#define BOT_GAME_HANDICAP (5 * SECOND)

enum { ROW_VALUES = 11, MAX_MEMBERS = 1 + MAX_SEATS };

/* A game's derived columns, the most often changed first, so each statement below uses a prefix. */
typedef struct {
    Snapshot snapshot;
    Value values[ROW_VALUES];
} Row;

#define SET_SNAPSHOT "UPDATE OR FAIL games SET snapshot = ?2"
#define SET_TURN SET_SNAPSHOT ", waits_for = ?3, deadline = ?4, bot_due = ?5"
#define LIST_COLUMNS "(status, ruleset, turn_seconds, has_open_seat, final_head)"
#define LIST_VALUES "(?6, ?7, ?8, ?9, ?10)"

static Millis bot_due(const Game *game)
{
    if (game->status != GAME_ACTIVE || game_awaited_player(game))
        return NEVER;
    return game->updated_at + (game_people_playing(game) ? 0 : BOT_GAME_HANDICAP);
}

static bool has_open_seat(const Game *game)
{
    bool open = false;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        open |= game->seats[seat].status == SEAT_OPEN;
    return open && game->status == GAME_WAITING;
}

static void fill_row(Row *row, GameNumber number, const Game *game)
{
    snapshot_write(game, &row->snapshot);
    const char *waits_for = game_awaited_player(game);
    Millis due = bot_due(game);
    const Value values[ROW_VALUES] = {
        INT(number),
        BLOB(row->snapshot.bytes, row->snapshot.size),
        TEXT(waits_for),
        INT(waits_for ? game_deadline(game) : NEVER),
        INT_UNLESS(NEVER, due),
        TEXT(GAME_STATUS_NAMES[game->status]),
        TEXT(game->terms.variant.ruleset->id),
        INT_UNLESS(NONE, game->terms.turn_seconds),
        INT(has_open_seat(game)),
        BLOB(game->status == GAME_FINISHED ? game->head.bytes : NULL, DIGEST_BYTES),
    };
    memcpy(row->values, values, sizeof values);
}

/* The ids in an imported game are only labels, so it has no members. */
static int list_members(const Game *game, bool imported, const char *members[MAX_MEMBERS])
{
    int count = 0;
    for (Seat seat = NONE; !imported && seat < game->contest.rules.seats; seat++) {
        members[count] = seat == NONE ? game->terms.creator : game->seats[seat].player;
        int same = 0;
        while (strcmp(members[same], members[count]) != 0)
            same++;
        count += same == count && *members[count];
    }
    return count;
}

/* Runs `sql` with the row of each member, and returns how many of the runs gave no true answer. */
static int for_each_member(Db *db, const char *sql, GameNumber number, const Game *game, bool imported)
{
    const char *members[MAX_MEMBERS] = {0};
    int count = list_members(game, imported, members), unanswered = 0;
    for (int i = 0; i < count; i++)
        unanswered +=
            !sql_int(db, sql,
                     VALUES(INT(number), TEXT(members[i]), INT(game_seated_since(game, members[i]) > 0),
                            TEXT(GAME_STATUS_NAMES[game->status]), INT(count)));
    return unanswered;
}

static bool same_turn(const Game *one, const Game *other)
{
    const char *player = game_awaited_player(one), *other_player = game_awaited_player(other);
    return player && other_player && strcmp(player, other_player) == 0 &&
           game_deadline(one) == game_deadline(other);
}

void derived_write(Db *db, const StoredGame *stored, const Game *before)
{
    const Game *game = &stored->game;
    Row row;
    fill_row(&row, stored->number, game);
    db->changes.bots_due |= bot_due(game) != NEVER;
    /* SQLite rewrites the index entries of every column named, changed or not. */
    if (before && before->status == GAME_ACTIVE && game->status == GAME_ACTIVE) {
        sql_run(db,
                same_turn(before, game) ? SET_SNAPSHOT " WHERE number = ?1" : SET_TURN " WHERE number = ?1",
                row.values);
        return;
    }
    sql_run(db, SET_TURN ", " LIST_COLUMNS " = " LIST_VALUES " WHERE number = ?1", row.values);
    sql_run(db, "DELETE FROM members WHERE game = ?1", row.values);
    for_each_member(db, "INSERT INTO members VALUES (?1, ?2, ?3, ?4)", stored->number, game,
                    stored->imported);
}

static bool is_imported(Db *db, GameNumber number)
{
    return sql_int(db, "SELECT labels IS NOT NULL FROM games WHERE number = ?1", VALUES(INT(number)));
}

static bool disagrees(Fault *fault, const char *part)
{
    return fail(fault, FAULT_DAMAGED, "The stored %s not agree with the log. `tablas rebuild` mends that.",
                part);
}

static bool secret_is_kept(Db *db, GameNumber number, const Game *game)
{
    Query query = query_start(db, "SELECT secret FROM games WHERE number = ?1", VALUES(INT(number)));
    Digest secret = query_next(&query) ? query_digest(&query, 0) : (Digest){0};
    query_end(&query);
    Digest commitment = secret.present ? dice_commitment(&secret) : secret;
    return memcmp(&commitment, &game->terms.commitment, sizeof commitment) == 0;
}

bool derived_check(Db *db, GameNumber number, const Game *replayed, Fault *fault)
{
    Row row;
    fill_row(&row, number, replayed);
    if (!sql_int(db, "SELECT 1 FROM games WHERE number = ?1", row.values))
        return fail(fault, FAULT_DAMAGED, "The log has this game, but its row in `games` is gone.");
    if (!sql_int(db, "SELECT snapshot IS ?2 FROM games WHERE number = ?1", row.values))
        return disagrees(fault, "snapshot does");
    bool imported = is_imported(db, number);
    if (!sql_int(db,
                 "SELECT (waits_for, deadline, bot_due) IS (?3, ?4, ?5) AND " LIST_COLUMNS " IS " LIST_VALUES
                 " FROM games WHERE number = ?1",
                 row.values) ||
        for_each_member(db,
                        "SELECT (SELECT count(*) FROM members WHERE game = ?1) = ?5 FROM members"
                        " WHERE (game, player, seated, status) = (?1, ?2, ?3, ?4)",
                        number, replayed, imported) ||
        (imported && sql_int(db, "SELECT 1 FROM members WHERE game = ?1", row.values)))
        return disagrees(fault, "lists do");
    return replayed->status == GAME_FINISHED || secret_is_kept(db, number, replayed) ||
           fail(fault, FAULT_DAMAGED, "The stored secret is not the one committed to. Restore a backup.");
}

bool derived_rebuild(Db *db, GameNumber number, Fault *fault)
{
    StoredGame stored = {.number = number, .imported = is_imported(db, number)};
    if (!log_replay(db, number, INT_MAX, &stored.game, fault))
        return false;
    derived_write(db, &stored, NULL);
    return true;
}
