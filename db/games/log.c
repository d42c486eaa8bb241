#include "db/games/log.h"

#include "db/sql/query.h"
#include "db/store/writing.h"
#include "engine/base/memory.h"
#include "engine/commands/replay.h"
#include "engine/record/event_json.h"

#include <limits.h>
#include <stdlib.h>

struct LogRow {
    int seq;
    EventType type;
    Millis at;
    Digest hash;
    size_t fields_offset;
};

void log_encode(const EventList *events, LogRows *out)
{
    *out = (LogRows){events->count, allocate_zeroed((size_t)events->count * sizeof *out->rows)};
    for (int i = 0; i < events->count; i++) {
        const Event *event = &events->items[i];
        out->rows[i] = (struct LogRow){event->seq, event->type, event->at, event->hash, out->fields.size};
        json_write(event_to_json(event, FORM_STORED), &out->fields);
        buffer_add(&out->fields, "", 1);
    }
}

void log_append(Db *db, GameNumber game, const LogRows *rows)
{
    for (const struct LogRow *row = rows->rows; row < rows->rows + rows->count; row++)
        sql_run(db, "INSERT OR FAIL INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                VALUES(INT(game), INT(row->seq), TEXT(EVENT_NAMES[row->type]), INT(row->at),
                       TEXT(rows->fields.bytes + row->fields_offset), DIGEST(row->hash)));
    writing_of(db)->changes.events += rows->count;
    writing_note_game(db, game);
}

void log_rows_free(LogRows *rows)
{
    free(rows->rows);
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

bool log_read_as_stored(Db *db, GameNumber game, int after, int limit, EventList *out, Fault *fault)
{
    Query query = query_start(db, SELECT_EVENTS, VALUES(INT(game), INT(after)));
    bool sound = true;
    for (Event event; sound && limit > 0 && query_next(&query); limit--) {
        sound = read_row(&query, &event, fault);
        if (sound)
            event_list_add(out, &event);
    }
    query_end(&query);
    return sql_met_no_damage(db, fault) && sound;
}

bool log_damaged_at(Fault *fault, int seq)
{
    return fail_because(fault, FAULT_DAMAGED, "The stored log of this game is damaged at event %d: ", seq);
}

bool log_read(Db *db, GameNumber game, int after, int limit, EventList *out, Fault *fault)
{
    return log_read_as_stored(db, game, after, limit, out, fault) ||
           log_damaged_at(fault, after + out->count + 1);
}

bool log_replay(Db *db, GameNumber game, int seq, Game *out, Fault *fault)
{
    *out = (Game){0};
    Query query = query_start(db, SELECT_EVENTS, VALUES(INT(game), INT(0)));
    bool sound = true;
    for (Event event; sound && out->version < seq && query_next(&query);)
        sound = read_row(&query, &event, fault) && replay_event(out, &event, fault);
    query_end(&query);
    sound &= sql_met_no_damage(db, fault);
    if (sound && !out->version)
        sound = fail(fault, FAULT_DAMAGED, "It is missing.");
    return sound || log_damaged_at(fault, out->version + 1);
}
