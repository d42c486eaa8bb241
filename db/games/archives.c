#include "db/games/archives.h"

#include "db/games/details.h"
#include "db/games/log.h"
#include "db/games/signing_key.h"
#include "db/people/players.h"
#include "db/sql/query.h"
#include "engine/formats/archive/reader.h"
#include "engine/formats/archive/signature.h"
#include "engine/formats/record/snapshot.h"

#include <limits.h>
#include <string.h>

static void add_event(const Event *event, void *context)
{
    Archive *archive = context;
    if (archive->unreadable.code)
        return;
    if (event->seq == archive->event_count + 1)
        archive_add_event(archive, event);
    else
        fail(&archive->unreadable, FAULT_DAMAGED,
             MESSAGE("event_missing_in_middle", ARG_INT("next", event->seq)));
}

/* A log that has lost its last events is still valid in itself. Only the derived data shows the loss. */
static void require_log_reaches_snapshot(const Query *row, Archive *archive)
{
    size_t size;
    const void *snapshot = query_blob(row, 1, &size);
    Game game;
    bool readable = snapshot_read(snapshot, size, &game);
    if (readable && game.created_at == archive_event(archive, 0).at && game.version > archive->event_count)
        fail(&archive->unreadable, FAULT_DAMAGED,
             MESSAGE("event_missing_at_end", ARG_INT("version", game.version)));
    else if (!readable && query_digest(row, 2).present &&
             archive_event(archive, archive->event_count - 1).type != EVENT_GAME_FINISHED)
        fail(&archive->unreadable, FAULT_DAMAGED, MESSAGE("last_event_missing"));
}

static void read_signature(Db *db, GameNumber game, Archive *out)
{
    g_auto(Query) query =
        query_start(db, "SELECT key, value, as_written FROM signatures WHERE game = ?1", VALUES(INT(game)));
    if (!query_next(&query))
        return;
    size_t size;
    const void *value = query_blob(&query, 1, &size);
    Digest key = query_digest(&query, 0);
    out->signature = signature_malformed();
    if (key.present && size == SIGNATURE_BYTES) {
        out->signature.key = key;
        memcpy(out->signature.value, value, size);
    }
    if (query_text(&query, 2))
        archive_restore_labels(out, query_text(&query, 2));
}

static void name_and_sign(Db *db, Archive *archive)
{
    const char *players[ARCHIVE_PLAYERS];
    char name[NAME_SIZE];
    for (int i = 0, count = archive_players(archive, players); i < count; i++)
        if (players_find_name(db, players[i], name))
            archive_add_name(archive, players[i], name);
    /* After any damage this finds nothing, so labels that are incomplete are never signed. */
    Digest key = signing_private_key(db);
    if (key.present && !archive->unreadable.code)
        archive_sign(archive, &key);
}

void log_read_archive(Db *db, GameNumber game, Archive *out)
{
    if (log_visit(db, game, 0, INT_MAX, add_event, out, &out->unreadable) && !out->event_count &&
        !out->unreadable.code)
        fail(&out->unreadable, FAULT_DAMAGED, MESSAGE("event_missing"));
    Query row = query_start(db, "SELECT labels, snapshot, final_head, details FROM games WHERE number = ?1",
                            VALUES(INT(game)));
    if (!query_next(&row))
        return;
    if (!out->unreadable.code)
        require_log_reaches_snapshot(&row, out);
    details_decode(query_text(&row, 3), &out->details);
    const char *labels = query_text(&row, 0);
    bool imported = labels != NULL;
    if (imported)
        out->names = cJSON_Parse(labels);
    query_end(&row);
    if (imported)
        read_signature(db, game, out);
    else
        name_and_sign(db, out);
}

bool log_export(Db *db, GameNumber game, Archive *out, Fault *fault)
{
    log_read_archive(db, game, out);
    if (!out->unreadable.code)
        return true;
    *fault = out->unreadable;
    return log_damaged_at(fault, out->event_count + 1);
}

bool log_has_grown(Db *db, GameNumber game, const Archive *archive)
{
    return sql_int(db, "SELECT 1 FROM events WHERE game = ?1 AND seq = ?2",
                   VALUES(INT(game), INT(archive->event_count + 1)));
}
