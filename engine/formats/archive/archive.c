#include "engine/formats/archive/archive.h"

#include "base/memory.h"
#include "engine/formats/record/event_json.h"

#include <sodium.h>
#include <string.h>
#include <utf8proc.h>

const char ARCHIVE_FORMAT[] = "tablas-game";

Signature signature_malformed(void)
{
    /* The value is out of Ed25519's range, whatever the key. */
    Signature signature = {true, {.present = true}};
    memset(signature.value, 0xFF, SIGNATURE_BYTES);
    return signature;
}

void archive_free(Archive *archive)
{
    if (archive->packed) {
        g_string_free(archive->packed, true);
        g_array_unref(archive->ends);
    }
    cJSON_Delete(archive->names);
    cJSON_Delete(archive->as_written);
    *archive = (Archive){0};
}

static size_t packed_size(const Event *event)
{
    static const char zeros[32];
    size_t size = sizeof *event;
    while (size >= sizeof zeros &&
           memcmp((const char *)event + size - sizeof zeros, zeros, sizeof zeros) == 0)
        size -= sizeof zeros;
    return size;
}

void archive_add_event(Archive *archive, const Event *event)
{
    if (!archive->packed) {
        archive->packed = g_string_new("");
        archive->ends = g_array_new(false, false, sizeof(size_t));
    }
    g_string_append_len(archive->packed, (const char *)event, (gssize)packed_size(event));
    g_array_append_val(archive->ends, archive->packed->len);
    archive->event_count++;
    if (event->type == EVENT_GAME_CREATED)
        text_copy(archive->players[0], ID_SIZE, event->setup.terms.creator);
    else if (event->type == EVENT_SEAT_TAKEN)
        text_copy(archive->players[1 + event->seat], ID_SIZE, event->player);
}

Event archive_event(const Archive *archive, int index)
{
    g_assert(index >= 0 && index < archive->event_count);
    const size_t *ends = &g_array_index(archive->ends, size_t, 0);
    size_t start = index ? ends[index - 1] : 0, size = ends[index] - start;
    Event event;
    memset(mempcpy(&event, archive->packed->str + start, size), 0, sizeof event - size);
    return event;
}

Digest archive_head(const Archive *archive)
{
    return archive->event_count ? archive_event(archive, archive->event_count - 1).hash : (Digest){0};
}

int archive_players(const Archive *archive, const char *players[ARCHIVE_PLAYERS])
{
    int count = 0;
    for (int i = 0; i < ARCHIVE_PLAYERS; i++)
        if (*archive->players[i])
            players[count++] = archive->players[i];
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

cJSON *archive_names_to_json(const Archive *archive)
{
    return archive->names ? allocated(cJSON_Duplicate(archive->names, true)) : json_object();
}

cJSON *archive_labels_as_written(const Archive *archive)
{
    static const char *const members[] = {"names", "details"};
    cJSON *json = json_object();
    for (int i = 0; i < COUNT_OF(members); i++) {
        const cJSON *written = cJSON_GetObjectItemCaseSensitive(archive->as_written, members[i]);
        if (written)
            json_put(json, members[i], allocated(cJSON_Duplicate(written, true)));
    }
    return json;
}

/* cJSON escapes only the controls below the space, and a terminal would obey the others too. */
static void write_escaping_controls(cJSON *json, GString *out)
{
    g_autofree char *text = json_to_text(json);
    for (const char *c = text; *c;) {
        char shown[4 + 1];
        text_printable(c, 1, shown);
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)c, -1, &code);
        if (size > 0 && *shown != *c)
            g_string_append_printf(out, "\\u%04x", (unsigned)code);
        else
            g_string_append(out, shown);
        c += size > 0 ? size : 1;
    }
}

static void write_labels(const Archive *archive, GString *out)
{
    bool as_written = archive->signature.given && archive->as_written;
    cJSON *labels = as_written ? archive_labels_as_written(archive) : json_object();
    if (!as_written) {
        json_put(labels, "names", archive_names_to_json(archive));
        json_put(labels, "details", json_details(&archive->details));
    }
    while (labels->child) {
        g_string_append_printf(out, ",\"%s\":", labels->child->string);
        write_escaping_controls(cJSON_DetachItemViaPointer(labels, labels->child), out);
    }
    cJSON_Delete(labels);
}

static void write_signature(const Signature *signature, GString *out)
{
    char key[DIGEST_HEX_SIZE], value[2 * SIGNATURE_BYTES + 1];
    digest_to_hex(&signature->key, key);
    sodium_bin2hex(value, sizeof value, signature->value, SIGNATURE_BYTES);
    g_string_append_printf(out, ",\"signature\":{\"key\":\"%s\",\"value\":\"%s\"}", key, value);
}

void archive_write(const Archive *archive, GString *out)
{
    g_string_append_printf(out, "{\"format\":\"%s\",\"format_version\":%d", ARCHIVE_FORMAT,
                           ARCHIVE_FORMAT_VERSION);
    write_labels(archive, out);
    if (archive->signature.given)
        write_signature(&archive->signature, out);
    g_string_append(out, ",\"events\":[");
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        g_string_append(out, i ? "," : "");
        json_write(event_to_json(&event, FORM_PUBLIC), out);
    }
    g_string_append(out, "]}\n");
}
