#include "base/message.h"

#include "base/json.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_ARGUMENT = 500 }; /* characters */

cJSON *message_to_json(Message message)
{
    cJSON *json = json_object();
    json_put(json, "message_id", json_word(message.id));
    cJSON *args = json_put(json, "args", json_object());
    for (const MessageArg *arg = message.args; arg->name; arg++) {
        char placeholder[ID_SIZE], text[4 * LONGEST_ARGUMENT + 1];
        snprintf(placeholder, sizeof placeholder, "{%s}", arg->name);
        if (!strstr(language_sentence(ENGLISH, message.id, 0), placeholder) &&
            strcmp(arg->name, "count") != 0)
            continue;
        text_printable(arg->text ? arg->text : "", LONGEST_ARGUMENT, text);
        json_put(args, arg->name,
                 arg->text ? allocated(cJSON_CreateString(text)) : json_real((double)arg->number));
    }
    return json;
}

/* These arguments hold the English names of seats and games, one or a list. */
static void write_text(const Language *language, const char *name, const char *text, GString *out)
{
    static const char *const names[] = {"seat", "seats", "rival", "written", "ruleset", NULL};
    if (language == ENGLISH || text_find_word(names, name) == NONE) {
        g_string_append(out, text);
        return;
    }
    g_auto(GStrv) items = g_strsplit(text, ", ", -1);
    for (char **item = items; *item; item++)
        g_string_append_printf(out, "%s%s", item == items ? "" : ", ", translated(language, *item));
}

void message_write_json(const Language *language, const cJSON *message, GString *out)
{
    const cJSON *args = cJSON_GetObjectItemCaseSensitive(message, "args");
    const char *id = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(message, "message_id"));
    double count = cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(args, "count"));
    for (const char *at = id ? language_sentence(language, id, count > 0 ? (uint64_t)count : 0) : ""; *at;
         at++) {
        char name[ID_SIZE];
        text_copy(name, *at == '{' ? MIN(strcspn(at, "}"), sizeof name) : 1, at + 1);
        const cJSON *value = cJSON_GetObjectItemCaseSensitive(args, name);
        if (!value)
            g_string_append_c(out, *at);
        else if (cJSON_IsObject(value))
            message_write_json(language, value, out);
        else if (cJSON_IsString(value))
            write_text(language, name, value->valuestring, out);
        else
            g_string_append_printf(out, "%.0f", value->valuedouble);
        at += value ? strlen(name) + 1 : 0;
    }
}

void message_write(const Language *language, Message message, GString *out)
{
    cJSON *json = message_to_json(message);
    message_write_json(language, json, out);
    cJSON_Delete(json);
}

char *message_text(const Language *language, Message message)
{
    GString *text = g_string_new("");
    message_write(language, message, text);
    return g_string_free(text, false);
}
