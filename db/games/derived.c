#include "db/games/derived.h"

#include "db/games/lists.h"
#include "db/games/log.h"
#include "db/sql/query.h"
#include "db/store/writing.h"
#include "engine/game/dice.h"
#include "engine/record/snapshot.h"

#include <limits.h>
#include <string.h>

/* A game that no person is playing waits this much longer for the bots. */
#define BOT_GAME_HANDICAP (5 * SECOND)

enum { COLUMN_VALUES = 12, MAX_MEMBERS = 1 + MAX_SEATS };

/* A game's derived columns, the most often changed first, so each statement below uses a prefix. */
typedef struct {
    Snapshot snapshot;
    Value values[COLUMN_VALUES];
} Columns;

#define SET_SNAPSHOT "UPDATE OR FAIL games SET snapshot = ?2"
#define SET_TURN SET_SNAPSHOT ", waits_for = ?3, deadline = ?4, bot_due = ?5"
#define LIST_COLUMNS "(status, ruleset, turn_seconds, has_open_seat, final_head, derived_version)"
#define LIST_VALUES "(?6, ?7, ?8, ?9, ?10, ?11)"

static Millis bot_due(const Game *game)
{
    if (game->status != GAME_ACTIVE || game_awaited_player(game))
        return NEVER;
    bool slow = game->contest.dice.count && bot_is_slow(game->seats[game->contest.holder].bot);
    return game->updated_at + (game_people_playing(game) ? 0 : BOT_GAME_HANDICAP) +
           (slow ? SLOW_BOT_QUEUE : 0);
}

static bool has_open_seat(const Game *game)
{
    bool open = false;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        open |= game->seats[seat].status == SEAT_OPEN;
    return open && game->status == GAME_WAITING;
}

static void fill_columns(Columns *columns, GameNumber number, const Game *game)
{
    snapshot_write(game, &columns->snapshot);
    const char *waits_for = game_awaited_player(game);
    Millis due = bot_due(game);
    const Value values[COLUMN_VALUES] = {
        INT(number),
        BLOB(columns->snapshot.bytes, columns->snapshot.size),
        TEXT(waits_for),
        INT(waits_for ? game_deadline(game) : NEVER),
        INT_UNLESS(NEVER, due),
        TEXT(GAME_STATUS_NAMES[game->status]),
        TEXT(game->terms.variant.ruleset->id),
        INT_UNLESS(NONE, game->terms.turn_seconds),
        INT(has_open_seat(game)),
        BLOB(game->status == GAME_FINISHED ? game->head.bytes : NULL, DIGEST_BYTES),
        INT(DERIVED_VERSION),
    };
    memcpy(columns->values, values, sizeof values);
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
    Columns columns;
    fill_columns(&columns, stored->number, game);
    writing_of(db)->changes.bots_due |= bot_due(game) != NEVER;
    /* SQLite rewrites the index entries of every column named, changed or not. */
    if (before && !stored->stale && before->status == GAME_ACTIVE && game->status == GAME_ACTIVE) {
        sql_run(db,
                same_turn(before, game) ? SET_SNAPSHOT " WHERE number = ?1" : SET_TURN " WHERE number = ?1",
                columns.values);
        return;
    }
    sql_run(db, SET_TURN ", " LIST_COLUMNS " = " LIST_VALUES " WHERE number = ?1", columns.values);
    sql_run(db, "DELETE FROM members WHERE game = ?1", columns.values);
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

static bool columns_agree(Db *db, GameNumber number, const Game *replayed, Fault *fault)
{
    Columns columns;
    fill_columns(&columns, number, replayed);
    if (!sql_int(db, "SELECT snapshot IS ?2 FROM games WHERE number = ?1", columns.values))
        return disagrees(fault, "snapshot does");
    bool imported = is_imported(db, number);
    if (!sql_int(db,
                 "SELECT (waits_for, deadline, bot_due) IS (?3, ?4, ?5) AND " LIST_COLUMNS " IS " LIST_VALUES
                 " FROM games WHERE number = ?1",
                 columns.values) ||
        for_each_member(db,
                        "SELECT (SELECT count(*) FROM members WHERE game = ?1) = ?5 FROM members"
                        " WHERE (game, player, seated, status) = (?1, ?2, ?3, ?4)",
                        number, replayed, imported) ||
        (imported && sql_int(db, "SELECT 1 FROM members WHERE game = ?1", columns.values)))
        return disagrees(fault, "lists do");
    return true;
}

/* What an earlier version derived is not checked, since it is remade before it is relied on. */
bool derived_check(Db *db, GameNumber number, const Game *replayed, Fault *fault)
{
    int64_t version =
        sql_int(db, "SELECT derived_version + 1 FROM games WHERE number = ?1", VALUES(INT(number))) - 1;
    bool sound =
        (version != NONE ||
         fail(fault, FAULT_DAMAGED, "The log has this game, but its row in `games` is gone.")) &&
        (version != DERIVED_VERSION || columns_agree(db, number, replayed, fault)) &&
        (replayed->status == GAME_FINISHED || secret_is_kept(db, number, replayed) ||
         fail(fault, FAULT_DAMAGED, "The stored secret is not the one committed to. Restore a backup."));
    return sql_met_no_damage(db, fault) && sound;
}
