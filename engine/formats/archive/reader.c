#include "engine/formats/archive/reader.h"

#include "engine/formats/record/event_json.h"

#include <sodium.h>
#include <string.h>

/* The last two tell a server's refusal that was saved in place of an archive. */
static const char *const MEMBERS[] = {"events",    "format", "format_version", "names", "details",
                                      "signature", "code",   "detail",         NULL};
enum {
    EVENTS = 0,
    MEMBER_COUNT = sizeof MEMBERS / sizeof *MEMBERS - 1,
    LARGEST_KIB = JSON_LARGEST_BUILT / 1024
};

static bool refuse(Fault *fault, const char *why)
{
    return fail(fault, FAULT_INVALID_ARCHIVE, "%s", why);
}

static const cJSON *member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

bool archive_reader_open(ArchiveReader *reader, Input *input, Fault *fault)
{
    *reader = (ArchiveReader){{input}};
    return input_require_text(input, FAULT_INVALID_ARCHIVE, fault) &&
           (input_kind(input) == FILE_JSON ||
            refuse(fault, "The file is not JSON: it does not start with {. Perhaps it is a score sheet, or "
                          "has text before the archive."));
}

bool archive_reader_has_more(ArchiveReader *reader)
{
    return !reader->given_up && (reader->in_list || reader->json.complaint ||
                                 json_stream_has_more(&reader->json) || reader->json.input->broken);
}

static void read_events(JsonStream *json, Archive *out)
{
    while (json_stream_item(json)) {
        if (out->unreadable.code) {
            json_stream_skip(json);
            continue;
        }
        Event event;
        cJSON *item = json_stream_build(json);
        if (!item)
            fail(&out->unreadable, FAULT_INVALID_ARCHIVE, "It is longer than %d KiB.", LARGEST_KIB);
        else if (event_from_json(item, &event, &out->unreadable))
            archive_add_event(out, &event);
        cJSON_Delete(item);
    }
}

/* Puts the events in `out`, and the other known members in `heading`, where an empty list stands for the
 * events. Returns the name of a member that is too large to be read, if one is. */
static const char *read_members(JsonStream *json, cJSON *heading, Archive *out)
{
    const char *too_large = NULL;
    int times_given[MEMBER_COUNT] = {0};
    for (int which; json_stream_member(json, MEMBERS, &which);) {
        /* A second is kept for fields_read to refuse. */
        if (which == NONE || ++times_given[which] > 2) {
            json_stream_skip(json);
        } else if (which == EVENTS && json_stream_enter(json, '[')) {
            read_events(json, out);
            json_put(heading, MEMBERS[which], json_array());
        } else if (!json_put(heading, MEMBERS[which], json_stream_build(json))) {
            too_large = MEMBERS[which];
        }
    }
    return too_large;
}

static bool check_format(const cJSON *heading, Fault *fault)
{
    const char *format = cJSON_GetStringValue(member(heading, "format"));
    const cJSON *version = member(heading, "format_version");
    if (!format && member(heading, "code") && member(heading, "detail"))
        return refuse(fault,
                      "The file is an error answer from a server, not an archive. Export the game again.");
    if (!format || strcmp(format, ARCHIVE_FORMAT) != 0)
        return refuse(fault, "This JSON is not an archive: its format is not \"tablas-game\".");
    if (cJSON_IsNumber(version) && version->valuedouble > ARCHIVE_FORMAT_VERSION)
        return fail(
            fault, FAULT_INVALID_ARCHIVE,
            "The archive has format_version %d, which is newer than this Tablas reads (%d). Upgrade it.",
            version->valueint, ARCHIVE_FORMAT_VERSION);
    return true;
}

static bool read_signature(const Field *field, const cJSON *json, Fault *fault)
{
    (void)fault;
    Signature *signature = field->target;
    const char *hex = "";
    const Field fields[] = {
        {"key", read_digest, &signature->key, true}, {"value", read_string, &hex, true}, {0}};
    size_t digits = (size_t)2 * SIGNATURE_BYTES;
    if (!fields_read(json, fields, &(Fault){0}) || strspn(hex, "0123456789abcdef") != digits || hex[digits] ||
        sodium_hex2bin(signature->value, SIGNATURE_BYTES, hex, digits, NULL, NULL, NULL) != 0)
        *signature = signature_malformed();
    signature->given = true;
    return true;
}

static bool details_fit_game(const Archive *archive, Fault *fault)
{
    if (!archive->event_count)
        return true;
    Event first = archive_event(archive, 0);
    return first.type != EVENT_GAME_CREATED ||
           details_fit_seats(&archive->details, first.setup.terms.variant.ruleset->rules.seats, fault);
}

/* Gives `out` those of the names that belong to the log's players. */
static void read_names(const cJSON *names, const Archive *log, Archive *out)
{
    const char *players[ARCHIVE_PLAYERS];
    for (int i = 0, count = archive_players(log, players); i < count; i++)
        archive_add_name(out, players[i], cJSON_GetStringValue(member(names, players[i])));
}

static void write_kept_labels(const Archive *archive, Buffer *out)
{
    json_write(archive_names_to_json(archive), out);
    json_write(json_details(&archive->details), out);
}

static bool read_heading(const cJSON *heading, Archive *out, Fault *fault)
{
    int version;
    const cJSON *names = NULL, *events = NULL;
    const Field fields[] = {
        {"format"},
        {"format_version", read_int, &version, true, 1, ARCHIVE_FORMAT_VERSION},
        {"names", read_json, &names},
        {"details", read_details, &out->details},
        {"signature", read_signature, &out->signature},
        {"events", read_json, &events, true},
        {0},
    };
    if (!fields_read_known(heading, fields, fault) || !details_fit_game(out, fault))
        return fail_because(fault, FAULT_INVALID_ARCHIVE, "The archive's ");
    if (!out->event_count && !out->unreadable.code)
        return refuse(fault, "The archive has no events.");
    if (names && !cJSON_IsObject(names))
        return refuse(fault, "The archive's names must be an object.");
    read_names(names, out, out);
    return true;
}

void archive_restore_labels(Archive *archive, const char *as_written)
{
    cJSON *written = cJSON_Parse(as_written);
    Archive again = {0};
    const Field fields[] = {{"details", read_details, &again.details}, {0}};
    read_names(member(written, "names"), archive, &again);
    Buffer kept = {0}, read = {0};
    if (written && fields_read_known(written, fields, &(Fault){0})) {
        write_kept_labels(archive, &kept);
        write_kept_labels(&again, &read);
    }
    if (kept.size && strcmp(kept.bytes, read.bytes) == 0)
        archive->as_written = written;
    else
        cJSON_Delete(written);
    buffer_free(&kept);
    buffer_free(&read);
    archive_free(&again);
}

/* There is no telling where the next archive would begin. */
static bool give_up(ArchiveReader *reader, Fault *fault)
{
    Input *input = reader->json.input;
    bool at_end = !input_ahead(input, 1);
    reader->given_up = true;
    return (!at_end || input_require_unbroken(input, FAULT_INVALID_ARCHIVE, fault)) &&
           fail(fault, FAULT_INVALID_ARCHIVE, "The archive is %s. The JSON %s, at byte %zu.",
                at_end ? "truncated" : "damaged", reader->json.complaint, input->offset);
}

bool archive_reader_next(ArchiveReader *reader, Archive *out, Fault *fault)
{
    JsonStream *json = &reader->json;
    bool is_value = true;
    if (!reader->in_list && !json->complaint && json_stream_has_more(json) && json_stream_enter(json, '['))
        is_value = reader->in_list = json_stream_item(json);
    const char *too_large = NULL;
    out->as_written = json_object();
    if (is_value && json_stream_enter(json, '{'))
        too_large = read_members(json, out->as_written, out);
    else if (is_value)
        json_stream_skip(json);
    if (json->complaint)
        return give_up(reader, fault);
    reader->in_list = reader->in_list && json_stream_item(json);
    return check_format(out->as_written, fault) &&
           (!too_large || fail(fault, FAULT_INVALID_ARCHIVE, "The archive's `%s` is longer than %d KiB.",
                               too_large, LARGEST_KIB)) &&
           read_heading(out->as_written, out, fault);
}

bool archive_read(const Buffer *file, Archive *out, Fault *fault)
{
    Input input = input_from_memory(file);
    ArchiveReader reader;
    bool sound = archive_reader_open(&reader, &input, fault) && archive_reader_next(&reader, out, fault) &&
                 (!reader.json.complaint || give_up(&reader, fault)) &&
                 (!archive_reader_has_more(&reader) ||
                  refuse(fault, "More follows the first archive. Send one archive at a time."));
    input_close(&input);
    return sound;
}
