#include "db/games/import.h"

#include "db/games/derived.h"
#include "db/sql/query.h"
#include "engine/archive/audit.h"
#include "system/random_id.h"

bool import_prepare(const Archive *archive, Import *out, Fault *fault)
{
    Audit audit;
    audit_archive(archive, &audit);
    if (!audit_require_finished(&audit)) {
        *fault = audit.problem;
        return false;
    }
    out->game = audit.game;
    log_encode(&archive->events, &out->rows);
    archive_write_names(archive, &out->labels);
    return true;
}

bool import_store(Db *db, const Import *import, GameNumber *number)
{
    *number =
        sql_int(db, "SELECT number FROM games WHERE final_head = ?1", VALUES(DIGEST(import->game.head)));
    if (*number)
        return false;
    StoredGame stored = {.imported = true, .game = import->game};
    random_id(stored.id);
    games_insert(db, &stored, import->labels.bytes);
    log_append(db, stored.number, &import->rows);
    derived_write(db, &stored, NULL);
    *number = stored.number;
    return true;
}

void import_free(Import *import)
{
    log_rows_free(&import->rows);
    buffer_free(&import->labels);
}
