#include "db/games/log.h"

#include "db/sql/query.h"
#include "db/store/writing.h"
#include "engine/commands/replay.h"
#include "engine/formats/record/event_json.h"

#include <limits.h>

struct LogRow {
    int seq;
    EventType type;
    Millis at;
    Digest hash;
    size_t fields_offset;
};

void log_rows_add(LogRows *rows, const Event *event)
{
    struct LogRow row = {event->seq, event->type, event->at, event->hash, rows->fields.size};
    buffer_add(&rows->rows, &row, sizeof row);
    rows->count++;
    json_write(event_to_json(event, FORM_STORED), &rows->fields);
    buffer_add(&rows->fields, "", 1);
}

void log_encode(const EventList *events, LogRows *out)
{
    *out = (LogRows){0};
    for (int i = 0; i < events->count; i++)
        log_rows_add(out, &events->items[i]);
}

void log_append(Db *db, GameNumber game, const LogRows *rows)
{
    const struct LogRow *row = (const struct LogRow *)rows->rows.bytes;
    for (int left = rows->count; left > 0; left--, row++)
        sql_run(db, "INSERT OR FAIL INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                VALUES(INT(game), INT(row->seq), TEXT(EVENT_NAMES[row->type]), INT(row->at),
                       TEXT(rows->fields.bytes + row->fields_offset), DIGEST(row->hash)));
    writing_of(db)->changes.events += rows->count;
    writing_note_game(db, game);
}

void log_rows_free(LogRows *rows)
{
    buffer_free(&rows->rows);
    buffer_free(&rows->fields);
}

static const char SELECT_EVENTS[] =
    "SELECT seq, type, at, fields, hash FROM events WHERE game = ?1 AND seq > ?2 ORDER BY seq";

/* The file may have been edited, so a row is read as strictly as an archive. */
static bool read_row(const Query *row, Event *event, Fault *fault)
{
    int type = text_find_word(EVENT_NAMES, query_text(row, 1));
    if (type == NONE)
        return fail_field(fault, "type", "is unknown.");
    event_begin(event, (EventType)type, NONE);
    event->seq = (int)query_int(row, 0);
    event->at = query_int(row, 2);
    event->hash = query_digest(row, 4);
    if (event->at < 0 || event->at > LAST_MOMENT)
        return fail_field(fault, "at", "is not a time.");
    size_t size;
    const char *fields = query_blob(row, 3, &size);
    cJSON *json = json_parse(fields ? fields : "", size, NULL, fault);
    bool sound = json && event_fields_from_json(json, event, fault);
    cJSON_Delete(json);
    return sound;
}

bool log_visit(Db *db, GameNumber game, int after, int limit, EventVisitor *visit, void *context,
               Fault *fault)
{
    Query query = query_start(db, SELECT_EVENTS, VALUES(INT(game), INT(after)));
    bool sound = true;
    for (Event event; sound && limit > 0 && query_next(&query); limit--) {
        sound = read_row(&query, &event, fault);
        if (sound)
            visit(&event, context);
    }
    query_end(&query);
    return sql_met_no_damage(db, fault) && sound;
}

bool log_damaged_at(Fault *fault, int seq)
{
    return fail_because(fault, FAULT_DAMAGED, "The stored log of this game is damaged at event %d: ", seq);
}

static void add_to_list(const Event *event, void *list)
{
    event_list_add(list, event);
}

bool log_read(Db *db, GameNumber game, int after, int limit, EventList *out, Fault *fault)
{
    return log_visit(db, game, after, limit, add_to_list, out, fault) ||
           log_damaged_at(fault, after + out->count + 1);
}

bool log_replay(Db *db, GameNumber game, int seq, Game *out, Fault *fault)
{
    *out = (Game){0};
    Trail trail = {0};
    bool sound = log_replay_on(db, game, seq, out, &trail, fault);
    trail_free(&trail);
    return sound;
}

bool log_replay_on(Db *db, GameNumber game, int seq, Game *out, Trail *trail, Fault *fault)
{
    Query query = query_start(db, SELECT_EVENTS, VALUES(INT(game), INT(out->version)));
    bool sound = true;
    for (Event event; sound && out->version < seq && query_next(&query);)
        sound = read_row(&query, &event, fault) && replay_next(out, trail, &event, fault);
    query_end(&query);
    sound &= sql_met_no_damage(db, fault);
    if (sound && !out->version)
        sound = fail(fault, FAULT_DAMAGED, "It is missing.");
    return sound || log_damaged_at(fault, out->version + 1);
}
