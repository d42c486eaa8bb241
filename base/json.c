#include "base/json.h"

#include "base/memory.h"

#include <stdlib.h>

cJSON *json_object(void)
{
    return allocated(cJSON_CreateObject());
}

cJSON *json_array(void)
{
    return allocated(cJSON_CreateArray());
}

cJSON *json_null(void)
{
    return allocated(cJSON_CreateNull());
}

cJSON *json_bool(bool value)
{
    return allocated(cJSON_CreateBool(value));
}

/* cJSON prints and scans back every number, which costs ten times the rest; raw items do not. */
cJSON *json_int(int64_t value)
{
    /* Most numbers are seats and small counts, whose text need not be allocated. */
    static const char texts[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    if (value >= 0 && value <= 9) {
        cJSON *json = json_word(texts[value]);
        json->type = cJSON_Raw | cJSON_IsReference;
        return json;
    }
    char digits[24], *first = digits + sizeof digits;
    *--first = '\0';
    int64_t rest = value;
    do
        *--first = (char)('0' + llabs(rest % 10));
    while (rest /= 10);
    if (value < 0)
        *--first = '-';
    return allocated(cJSON_CreateRaw(first));
}

cJSON *json_real(double value)
{
    return allocated(cJSON_CreateNumber(value));
}

cJSON *json_int_or_null(int value)
{
    return value == NONE ? json_null() : json_int(value);
}

cJSON *json_text(const char *text)
{
    return text && *text ? allocated(cJSON_CreateString(text)) : json_null();
}

cJSON *json_word(const char *word)
{
    return word ? allocated(cJSON_CreateStringReference(word)) : json_null();
}

cJSON *json_time(Millis at)
{
    if (at == NEVER)
        return json_null();
    char text[TIMESTAMP_SIZE];
    timestamp_format(at, text);
    return json_text(text);
}

cJSON *json_digest(const Digest *digest)
{
    char hex[DIGEST_HEX_SIZE];
    digest_to_hex(digest, hex);
    return json_text(hex);
}

cJSON *json_words(const char *const *words)
{
    cJSON *array = json_array();
    while (*words)
        json_push(array, json_word(*words++));
    return array;
}

cJSON *json_put(cJSON *object, const char *name, cJSON *value)
{
    cJSON_AddItemToObjectCS(object, name, value);
    return value;
}

cJSON *json_push(cJSON *array, cJSON *value)
{
    cJSON_AddItemToArray(array, value);
    return value;
}

void json_put_members(cJSON *object, cJSON *others)
{
    while (others->child)
        json_push(object, cJSON_DetachItemViaPointer(others, others->child));
    cJSON_Delete(others);
}

void json_write(cJSON *json, GString *out)
{
    char usual[4096];
    if (cJSON_PrintPreallocated(json, usual, sizeof usual, false)) {
        g_string_append(out, usual);
    } else {
        char *large = allocated(cJSON_PrintUnformatted(json));
        g_string_append(out, large);
        cJSON_free(large);
    }
    cJSON_Delete(json);
}

char *json_to_text(cJSON *json)
{
    GString *text = g_string_new("");
    json_write(json, text);
    return g_string_free(text, false);
}

void json_write_line(cJSON *json, GString *out)
{
    json_write(json, out);
    g_string_append(out, "\n");
}
