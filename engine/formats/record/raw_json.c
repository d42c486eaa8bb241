#include "engine/formats/record/raw_json.h"

#include "base/memory.h"

#include <string.h>

void raw_json_add(RawJson *json, const char *pattern, const uint8_t *numbers)
{
    g_assert((size_t)json->size + 3 * strlen(pattern) < sizeof json->text);
    char *out = json->text + json->size;
    for (; *pattern; pattern++) {
        if (*pattern == '#') {
            int number = *numbers++;
            for (int unit = number >= 100 ? 100 : number >= 10 ? 10 : 1; unit; unit /= 10)
                *out++ = (char)('0' + number / unit % 10);
        } else if (*pattern != '?') {
            *out++ = *pattern;
        } else if (out[-1] != '[') {
            *out++ = ',';
        }
    }
    json->size = (int)(out - json->text);
}

void raw_json_add_list(RawJson *json, const uint8_t *numbers, int count)
{
    raw_json_add(json, "[", numbers);
    for (int i = 0; i < count; i++)
        raw_json_add(json, "?#", &numbers[i]);
    raw_json_add(json, "]", numbers);
}

cJSON *raw_json_finish(RawJson *json)
{
    json->text[json->size] = '\0';
    return allocated(cJSON_CreateRaw(json->text));
}
