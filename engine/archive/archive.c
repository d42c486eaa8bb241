#include "engine/archive/archive.h"

#include "engine/base/memory.h"
#include "engine/record/event_json.h"
#include "engine/record/fields.h"

#include <string.h>

static const char FORMAT[] = "tablas-game";

void archive_free(Archive *archive)
{
    event_list_free(&archive->events);
    cJSON_Delete(archive->names);
    *archive = (Archive){0};
}

int archive_players(const Archive *archive, const char *players[ARCHIVE_PLAYERS])
{
    const char *creator_and_seats[ARCHIVE_PLAYERS] = {0};
    for (int i = 0; i < archive->events.count; i++) {
        const Event *event = &archive->events.items[i];
        if (event->type == EVENT_GAME_CREATED)
            creator_and_seats[0] = event->setup.terms.creator;
        else if (event->type == EVENT_SEAT_TAKEN)
            creator_and_seats[1 + event->seat] = event->player;
    }
    int count = 0;
    for (int i = 0; i < ARCHIVE_PLAYERS; i++)
        if (creator_and_seats[i] && *creator_and_seats[i])
            players[count++] = creator_and_seats[i];
    return count;
}

const char *archive_name_of(const Archive *archive, const char *player)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(archive->names, player));
}

void archive_add_name(Archive *archive, const char *player, const char *name)
{
    if (!name || !*name || archive_name_of(archive, player))
        return;
    char printable[NAME_SIZE];
    text_printable(name, NAME_CHARACTERS, printable);
    if (!archive->names)
        archive->names = json_object();
    allocated(cJSON_AddStringToObject(archive->names, player, printable));
}

void archive_write_names(const Archive *archive, Buffer *out)
{
    json_write(archive->names ? allocated(cJSON_Duplicate(archive->names, true)) : json_object(), out);
}

void archive_write(const Archive *archive, Buffer *out)
{
    buffer_printf(out, "{\"format\":\"%s\",\"format_version\":%d,\"names\":", FORMAT, ARCHIVE_FORMAT_VERSION);
    archive_write_names(archive, out);
    buffer_add_text(out, ",\"events\":[");
    for (int i = 0; i < archive->events.count; i++) {
        buffer_add_text(out, i ? "," : "");
        json_write(event_to_json(&archive->events.items[i], FORM_PUBLIC), out);
    }
    buffer_add_text(out, "]}\n");
}

/* UTF-16 or UTF-32, if the file is in one. JSON starts with an ASCII character, so even without a byte-order
 * mark the places of the zero bytes show which. */
static const char *wide_encoding(const Buffer *file)
{
    const unsigned char *start = (const unsigned char *)file->bytes;
    if (file->size < 4)
        return NULL;
    if (!start[0] && !start[1])
        return start[3] ? "UTF-32BE" : NULL;
    if ((start[0] == 0xFF && start[1] == 0xFE) || !start[1])
        return start[2] || start[3] ? "UTF-16LE" : "UTF-32LE";
    return (start[0] == 0xFE && start[1] == 0xFF) || !start[0] ? "UTF-16BE" : NULL;
}

static bool refuse(Fault *fault, const char *why)
{
    return fail(fault, FAULT_INVALID_ARCHIVE, "%s", why);
}

bool archive_reader_open(ArchiveReader *reader, Buffer *file, Fault *fault)
{
    *reader = (ArchiveReader){.text = *file};
    *file = (Buffer){0};
    Buffer *text = &reader->text;
    buffer_add_text(text, "");
    const char *encoding = wide_encoding(text);
    if (encoding) {
        Buffer wide = *text;
        *text = (Buffer){0};
        bool sound = text_to_utf8(encoding, wide.bytes, wide.size, text);
        buffer_free(&wide);
        if (!sound)
            return fail(fault, FAULT_INVALID_ARCHIVE, "The file starts as %s, but is cut short or damaged.",
                        encoding);
    }
    const char *start = text->bytes + json_leading_space(text->bytes, text->size);
    if (!archive_reader_has_more(reader))
        return refuse(fault, "The file is empty.");
    if (*start == '<')
        return refuse(fault, "The file is HTML, not an archive: perhaps an error page. Download it again.");
    if (strncmp(start, "\x1F\x8B", 2) == 0 || strncmp(start, "PK\3\4", 4) == 0)
        return refuse(fault, "The file is compressed. Unpack it first.");
    if (strncmp(start, "SQLite format", strlen("SQLite format")) == 0)
        return refuse(fault, "The file is a database, not an archive. Name it with --db.");
    return *start == '{' || *start == '[' ||
           refuse(fault, "The file is not JSON: it does not start with {. Perhaps it is a transcript, or has "
                         "text before the archive.");
}

bool archive_reader_has_more(const ArchiveReader *reader)
{
    size_t left = reader->text.size - reader->offset;
    return reader->next || json_leading_space(reader->text.bytes + reader->offset, left) < left;
}

static bool check_format(const cJSON *json, Fault *fault)
{
    const char *format = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(json, "format"));
    const cJSON *version = cJSON_GetObjectItemCaseSensitive(json, "format_version");
    if (!format && cJSON_HasObjectItem(json, "code") && cJSON_HasObjectItem(json, "detail"))
        return refuse(fault,
                      "The file is an error answer from a server, not an archive. Export the game again.");
    if (!format || strcmp(format, FORMAT) != 0)
        return refuse(fault, "This JSON is not an archive: its format is not \"tablas-game\".");
    if (cJSON_IsNumber(version) && version->valuedouble > ARCHIVE_FORMAT_VERSION)
        return fail(
            fault, FAULT_INVALID_ARCHIVE,
            "The archive has format_version %d, which is newer than this Tablas reads (%d). Upgrade it.",
            version->valueint, ARCHIVE_FORMAT_VERSION);
    return true;
}

static void keep_names(Archive *archive, const cJSON *names)
{
    const char *players[ARCHIVE_PLAYERS];
    for (int i = 0, count = archive_players(archive, players); i < count; i++)
        archive_add_name(archive, players[i],
                         cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(names, players[i])));
}

static bool read_archive(const cJSON *json, Archive *out, Fault *fault)
{
    int version;
    const cJSON *names = NULL, *events = NULL;
    const Field fields[] = {
        {"format"},
        {"format_version", read_int, &version, true, 1, ARCHIVE_FORMAT_VERSION},
        {"names", read_json, &names},
        {"events", read_json, &events, true},
        {0},
    };
    if (!check_format(json, fault))
        return false;
    if (!fields_read_known(json, fields, fault))
        return fail_because(fault, FAULT_INVALID_ARCHIVE, "The archive's ");
    if (!cJSON_IsArray(events) || !events->child)
        return refuse(fault, "The archive has no events.");
    if (names && !cJSON_IsObject(names))
        return refuse(fault, "The archive's names must be an object.");
    Event event;
    for (const cJSON *item = events->child; item && event_from_json(item, &event, &out->unreadable);
         item = item->next)
        event_list_add(&out->events, &event);
    keep_names(out, names);
    return true;
}

bool archive_reader_next(ArchiveReader *reader, Archive *out, Fault *fault)
{
    const cJSON *json = reader->next;
    if (!json) {
        size_t used = 0, left = reader->text.size - reader->offset;
        cJSON_Delete(reader->parsed);
        json = reader->parsed = json_parse(reader->text.bytes + reader->offset, left, &used, fault);
        reader->offset += json ? used : left;
        if (!json)
            return fail_because(fault, FAULT_INVALID_ARCHIVE, "The archive is %s. ",
                                used >= left ? "truncated" : "damaged");
        if (cJSON_IsArray(json) && json->child)
            json = json->child;
    }
    reader->next = json->next;
    return read_archive(json, out, fault);
}

void archive_reader_close(ArchiveReader *reader)
{
    buffer_free(&reader->text);
    cJSON_Delete(reader->parsed);
}
