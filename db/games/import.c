#include "db/games/import.h"

#include "db/games/derived.h"
#include "db/sql/query.h"
#include "engine/archive/audit.h"
#include "engine/archive/signature.h"
#include "system/random_id.h"

void import_encode(const Archive *archive, const Game *game, Import *out)
{
    out->game = *game;
    out->details = archive->details;
    json_write(archive_names_to_json(archive), &out->labels);
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        log_rows_add(&out->rows, &event);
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
    if (audit.signature == CHECK_OK && archive_signature_holds(archive, LABELS_AS_KEPT))
        out->signature = archive->signature;
    return true;
}

#define SAME_NAMES "(labels = ?2 AND json_extract(details, '$.names') IS json_extract(?3, '$.names'))"

static GameNumber find_here(Db *db, const Import *import, const char *details, const char *importer)
{
    return sql_int(
        db,
        "SELECT number FROM games WHERE final_head = ?1 AND (labels IS NULL OR " SAME_NAMES
        " OR EXISTS (SELECT 1 FROM imports WHERE player = ?4 AND game = number))"
        " ORDER BY labels IS NULL DESC, " SAME_NAMES " DESC, number",
        VALUES(DIGEST(import->game.head), TEXT(import->labels.bytes), TEXT(details), TEXT(importer)));
}

static GameNumber add_game(Db *db, const Import *import)
{
    StoredGame stored = {.imported = true, .game = import->game, .details = import->details};
    random_id(stored.id);
    games_insert(db, &stored, import->labels.bytes);
    log_append(db, stored.number, &import->rows);
    derived_write(db, &stored, NULL);
    return stored.number;
}

/* A game that came earlier without its signature gains it too, if it has the very labels that are signed. */
static void keep_signature(Db *db, const Import *import, const char *details, GameNumber number)
{
    const Signature *signature = &import->signature;
    if (signature->given)
        sql_run(db,
                "INSERT OR IGNORE INTO signatures (game, key, value)"
                " SELECT number, ?4, ?5 FROM games WHERE number = ?1 AND labels = ?2 AND details IS ?3",
                VALUES(INT(number), TEXT(import->labels.bytes), TEXT(details), DIGEST(signature->key),
                       BLOB(signature->value, SIGNATURE_BYTES)));
}

bool import_store(Db *db, const Import *import, const char *importer, GameNumber *number)
{
    Buffer details = {0};
    if (!details_are_empty(&import->details))
        json_write(json_details(&import->details), &details);
    *number = find_here(db, import, details.bytes, importer);
    bool is_new = !*number;
    if (is_new)
        *number = add_game(db, import);
    keep_signature(db, import, details.bytes, *number);
    if (importer)
        sql_run(db,
                "INSERT OR IGNORE INTO imports (player, game, first)"
                " SELECT ?1, number, ?3 FROM games WHERE number = ?2 AND labels IS NOT NULL",
                VALUES(TEXT(importer), INT(*number), INT(is_new)));
    buffer_free(&details);
    return is_new;
}

void import_free(Import *import)
{
    log_rows_free(&import->rows);
    buffer_free(&import->labels);
}

#define HAS_THEIR_DETAILS "(first AND (SELECT details IS NOT NULL FROM games WHERE number = imports.game))"

void imports_forget(Db *db, const char *player)
{
    const Value *who = VALUES(TEXT(player));
    sql_run(db,
            "DELETE FROM signatures WHERE game IN (SELECT game FROM imports WHERE player = ?1 "
            "AND " HAS_THEIR_DETAILS ")",
            who);
    sql_run(db, "DELETE FROM imports WHERE player = ?1 AND NOT " HAS_THEIR_DETAILS, who);
}
