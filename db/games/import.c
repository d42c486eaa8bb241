#include "db/games/import.h"

#include "db/games/derived.h"
#include "db/games/details.h"
#include "db/people/players.h"
#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "engine/formats/archive/signature.h"
#include "system/random_id.h"

#include <string.h>

enum { REMOVED_AT_ONCE = 200 };

void import_encode(const Archive *archive, const Game *game, Import *out)
{
    out->game = *game;
    out->details = archive->details;
    out->from_sheet = archive->from_score_sheet;
    const char *players[ARCHIVE_PLAYERS];
    for (int i = 0, count = archive_players(archive, players); i < count; i++)
        text_copy(out->players[i], ID_SIZE, players[i]);
    out->labels = json_to_text(archive_names_to_json(archive));
    out->rows = log_rows_new();
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        log_rows_add(out->rows, &event);
    }
}

bool import_prepare(const Archive *archive, Import *out, Fault *fault)
{
    Audit audit;
    audit_archive(archive, &audit);
    if (!audit_require_finished(&audit)) {
        *fault = audit.problem;
        return false;
    }
    import_encode(archive, &audit.game, out);
    out->signature = archive->signature;
    out->verdict = audit.signature;
    bool holds_as_kept = archive_signature_holds(archive, LABELS_AS_KEPT);
    out->holds_as_stored = holds_as_kept || audit.signature == CHECK_OK;
    if (out->holds_as_stored && !holds_as_kept)
        out->as_written = json_to_text(archive_labels_as_written(archive));
    return true;
}

typedef struct {
    GameNumber number;
    bool is_copy, is_exact;
} Match;

/* Of the importer's own copies, one whose signature holds is the best answer to a file that matches none. */
static Match find_here(Db *db, const Import *import, const char *importer)
{
    const Signature *signature = &import->signature;
    g_autofree char *details =
        details_are_empty(&import->details) ? NULL : json_to_text(json_details(&import->details));
    g_auto(Query) query = query_start(
        db,
        "SELECT number, labels IS NOT NULL AS copy,"
        " (labels, details, key, value, as_written) IS (?2, ?3, ?4, ?5, ?6) AS exact"
        " FROM games LEFT JOIN signatures ON game = number WHERE final_head = ?1 AND (NOT copy OR exact"
        " OR EXISTS (SELECT 1 FROM imports WHERE player = ?7 AND imports.game = number))"
        " ORDER BY copy, exact DESC, holds IS 1 DESC, number",
        VALUES(DIGEST(import->game.head), TEXT(import->labels), TEXT(details), DIGEST(signature->key),
               BLOB(signature->given ? signature->value : NULL, SIGNATURE_BYTES), TEXT(import->as_written),
               TEXT(import->verdict == CHECK_OK ? NULL : importer)));
    return query_next(&query) ? (Match){query_int(&query, 0), query_int(&query, 1), query_int(&query, 2)}
                              : (Match){0};
}

static GameNumber add_game(Db *db, const Import *import)
{
    StoredGame stored = {
        .imported = true, .from_sheet = import->from_sheet, .game = import->game, .details = import->details};
    random_id(stored.id);
    games_insert(db, &stored, import->labels);
    log_append(db, stored.number, import->rows);
    derived_write(db, &stored, NULL);
    const Signature *signature = &import->signature;
    if (signature->given)
        sql_run(db,
                "INSERT INTO signatures (game, key, value, holds, as_written) VALUES (?1, ?2, ?3, ?4, ?5)",
                VALUES(INT(stored.number), DIGEST(signature->key), BLOB(signature->value, SIGNATURE_BYTES),
                       INT(import->holds_as_stored), TEXT(import->as_written)));
    return stored.number;
}

/* A copy's labels belong to the players marked `first`. With none they are the operator's, and stay so. */
static bool belongs_to_players(Db *db, GameNumber game)
{
    return sql_int(db, "SELECT 1 FROM imports WHERE game = ?1 AND first", VALUES(INT(game)));
}

bool import_store(Db *db, const Import *import, const char *importer, GameNumber *number)
{
    Match match = find_here(db, import, importer);
    bool is_new = !match.number;
    *number = is_new ? add_game(db, import) : match.number;
    if (!importer)
        sql_run(db, "UPDATE imports SET first = 0 WHERE game = ?1 AND first", VALUES(INT(*number)));
    else if (is_new || (match.is_copy && match.is_exact))
        sql_run(db, "REPLACE INTO imports (player, game, first) VALUES (?1, ?2, ?3)",
                VALUES(TEXT(importer), INT(*number), INT(is_new || belongs_to_players(db, *number))));
    return is_new;
}

static bool has_same_labels(Db *db, const Import *import, const StoredGame *stored)
{
    if (stored->imported)
        return sql_int(db, "SELECT labels = ?2 FROM games WHERE number = ?1",
                       VALUES(INT(stored->number), TEXT(import->labels)));
    Archive now = {0};
    char name[NAME_SIZE];
    for (int i = 0; i < ARCHIVE_PLAYERS && *import->players[i]; i++)
        if (players_find_name(db, import->players[i], name))
            archive_add_name(&now, import->players[i], name);
    g_autofree char *labels = json_to_text(archive_names_to_json(&now));
    archive_free(&now);
    return strcmp(labels, import->labels) == 0;
}

Differences import_compare(Db *db, const Import *import, const StoredGame *stored)
{
    const Details *sent = &import->details, *kept = &stored->details;
    Differences differ = {
        .names = !has_same_labels(db, import, stored) || sent->name_count != kept->name_count,
        .title = strcmp(sent->title, kept->title) != 0,
        .place = strcmp(sent->place, kept->place) != 0,
        .date = strcmp(sent->date, kept->date) != 0,
    };
    for (Seat seat = 0; seat < sent->name_count; seat++)
        differ.names |= strcmp(sent->names[seat], kept->names[seat]) != 0;
    return differ;
}

void import_free(Import *import)
{
    if (import->rows)
        g_array_unref(import->rows);
    g_free(import->labels);
    g_free(import->as_written);
}

bool imports_remove(Db *db, const char *player, GameNumber game)
{
    bool was_a_players = belongs_to_players(db, game);
    if (!sql_run(db, "DELETE FROM imports WHERE player = ?1 AND game = ?2", VALUES(TEXT(player), INT(game))))
        return false;
    if (was_a_players && !belongs_to_players(db, game)) {
        sql_run(db, "DELETE FROM signatures WHERE game = ?1", VALUES(INT(game)));
        sql_run(db, "UPDATE games SET labels = '{}' WHERE number = ?1", VALUES(INT(game)));
        details_store(db, game, &(Details){0});
        transaction_mark_changed(db, game);
        transaction_of(db)->changes.text_erased = true;
    }
    return true;
}

bool imports_remove_some(Db *db, const char *player)
{
    for (int i = 0; i < REMOVED_AT_ONCE; i++) {
        GameNumber game =
            sql_int(db, "SELECT min(game) FROM imports WHERE player = ?1", VALUES(TEXT(player)));
        if (!game || !imports_remove(db, player, game))
            return false;
    }
    return true;
}
