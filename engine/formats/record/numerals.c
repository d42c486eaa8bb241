#include "engine/formats/record/numerals.h"

#include "base/memory.h"

#include <glib.h>
#include <string.h>

void numerals_add(Numerals *numerals, const char *pattern, const uint8_t *numbers)
{
    g_assert((size_t)numerals->size + 3 * strlen(pattern) < sizeof numerals->text);
    char *out = numerals->text + numerals->size;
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
    numerals->size = (int)(out - numerals->text);
}

void numerals_add_list(Numerals *numerals, const uint8_t *numbers, int count)
{
    numerals_add(numerals, "[", numbers);
    for (int i = 0; i < count; i++)
        numerals_add(numerals, "?#", &numbers[i]);
    numerals_add(numerals, "]", numbers);
}

cJSON *numerals_to_json(Numerals *numerals)
{
    numerals->text[numerals->size] = '\0';
    return allocated(cJSON_CreateRaw(numerals->text));
}
