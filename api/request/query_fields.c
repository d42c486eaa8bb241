#include "api/request/query_fields.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

bool read_decimal(const Field *field, const cJSON *value, Fault *fault)
{
    const char *text = value->valuestring;
    bool digits = *text && !text[strspn(text, DIGITS)];
    return read_int(field,
                    &(cJSON){.type = digits ? cJSON_Number : cJSON_String, .valuedouble = strtod(text, NULL)},
                    fault);
}

bool read_decimal_text(const Field *field, const char *text, Fault *fault)
{
    return read_decimal(field, &(cJSON){.valuestring = (char *)text}, fault) ||
           fail_within(fault, field->name);
}

Field limit_field(int *target)
{
    return (Field){"limit", read_decimal, target, .min = 1, .max = LARGEST_PAGE};
}

bool read_flag(const Field *field, const cJSON *value, Fault *fault)
{
    static const char *const words[] = {"false", "true", NULL};
    int place = 0;
    bool known = read_word(&(Field){.target = &place, .words = words}, value, fault);
    *(bool *)field->target = place;
    return known;
}

bool read_cursor(const Field *field, const cJSON *value, Fault *fault)
{
    int64_t *numbers = field->target;
    const char *text = value->valuestring;
    size_t first = strspn(text, DIGITS), second = text[first] == '-' ? strspn(text + first + 1, DIGITS) : 0;
    if (!first || !second || text[first + 1 + second])
        return fail_field(fault, "", MESSAGE("field_not_cursor"));
    numbers[0] = strtoll(text, NULL, 10);
    numbers[1] = strtoll(text + first + 1, NULL, 10);
    return true;
}

cJSON *json_cursor(int64_t first, int64_t second)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRId64 "-%" PRId64, first, second);
    return json_text(text);
}
