#include "base/message.h"

#include "base/json.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_ARGUMENT = 500 }; /* characters */

static GHashTable *entries_by_id;

static void index_catalogue(void)
{
    entries_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (const CatalogueEntry *entry = CATALOGUE; entry->id; entry++)
        g_hash_table_insert(entries_by_id, (char *)entry->id, (CatalogueEntry *)entry);
}

static const char *sentence(const char *id, double count)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, index_catalogue);
    const CatalogueEntry *entry = g_hash_table_lookup(entries_by_id, id);
    if (!entry)
        return id;
    return entry->plural && count != 1 ? entry->plural : entry->text;
}

cJSON *message_to_json(Message message)
{
    cJSON *json = json_object();
    json_put(json, "message_id", json_word(message.id));
    cJSON *args = json_put(json, "args", json_object());
    for (const MessageArg *arg = message.args; arg->name; arg++) {
        char placeholder[ID_SIZE], text[4 * LONGEST_ARGUMENT + 1];
        snprintf(placeholder, sizeof placeholder, "{%s}", arg->name);
        if (!strstr(sentence(message.id, 0), placeholder) && strcmp(arg->name, "count") != 0)
            continue;
        text_printable(arg->text ? arg->text : "", LONGEST_ARGUMENT, text);
        json_put(args, arg->name,
                 arg->text ? allocated(cJSON_CreateString(text)) : json_real((double)arg->number));
    }
    return json;
}

void message_write_json(const cJSON *message, GString *out)
{
    const cJSON *args = cJSON_GetObjectItemCaseSensitive(message, "args");
    const char *id = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "message_id"));
    double count = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(args, "count"));
    for (const char *at = id ? sentence(id, count) : ""; *at; at++) {
        char name[ID_SIZE];
        text_copy(name, *at == '{' ? MIN(strcspn(at, "}"), sizeof name) : 1, at + 1);
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(args, name);
        if (!value)
            g_string_append_c(out, *at);
        else if (cJSON_IsObject(value))
            message_write_json(value, out);
        else if (cJSON_IsString(value))
            g_string_append(out, value->valuestring);
        else
            g_string_append_printf(out, "%.0f", value->valuedouble);
        at += value ? strlen(name) + 1 : 0;
    }
}

void message_write(Message message, GString *out)
{
    cJSON *json = message_to_json(message);
    message_write_json(json, out);
    cJSON_Delete(json);
}
