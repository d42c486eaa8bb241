#include "base/fields.h"

#include <string.h>

void list_word(Buffer *list, const char *word)
{
    buffer_add_text(list, list->size ? ", " : "");
    buffer_add_text(list, word);
}

static bool refuse_unknown(const char *name, const Field *fields, Fault *fault)
{
    Buffer known = {0};
    for (; fields->name; fields++)
        list_word(&known, fields->name);
    if (known.size)
        fail_field(fault, "", "is not known here. Allowed: %s.", known.bytes);
    else
        fail_field(fault, "", "is not known here, and nor is any other name. Leave it out.");
    buffer_free(&known);
    return fail_within(fault, *name ? name : "\"\"");
}

static bool read_object(const cJSON *object, const Field *fields, bool skips_unknown, Fault *fault)
{
    if (!cJSON_IsObject(object))
        return fail_field(fault, "", "must be an object.");
    uint32_t seen = 0, given = 0;
    for (const cJSON *item = object->child; item; item = item->next) {
        int i = 0;
        while (fields[i].name && strcmp(fields[i].name, item->string) != 0)
            i++;
        if (!fields[i].name && skips_unknown)
            continue;
        if (!fields[i].name)
            return refuse_unknown(item->string, fields, fault);
        if (seen >> i & 1)
            return fail_field(fault, fields[i].name, "is given twice.");
        seen |= 1U << i;
        if (cJSON_IsNull(item))
            continue;
        given |= 1U << i;
        if (fields[i].read && !fields[i].read(&fields[i], item, fault))
            return fail_within(fault, fields[i].name);
    }
    for (int i = 0; fields[i].name; i++)
        if (fields[i].required && !(given >> i & 1))
            return fail_field(fault, fields[i].name, "is required.");
    return true;
}

bool fields_read(const cJSON *object, const Field *fields, Fault *fault)
{
    return read_object(object, fields, false, fault);
}

bool fields_read_known(const cJSON *object, const Field *fields, Fault *fault)
{
    return read_object(object, fields, true, fault);
}

bool items_read(const Field *field, const cJSON *array, ItemReader *read_item, Fault *fault)
{
    int count = cJSON_GetArraySize(array), index = 0;
    const char *plural = field->max == 1 ? "" : "s";
    if (!cJSON_IsArray(array) || count < field->min || count > field->max)
        return field->min == field->max || !field->min
                   ? fail_field(fault, "", "must be a list of %s%d item%s.", field->min ? "" : "at most ",
                                field->max, plural)
                   : fail_field(fault, "", "must be a list of %d to %d items.", field->min, field->max);
    for (const cJSON *item = array->child; item; item = item->next, index++)
        if (!read_item(field->target, index, item, fault))
            return fail_at_index(fault, index);
    return true;
}

/* cJSON's own `valueint` rounds and saturates. */
static bool check_int(const Field *field, const cJSON *value, Fault *fault)
{
    double number = value->valuedouble;
    return (cJSON_IsNumber(value) && number >= field->min && number <= field->max && number == (int)number) ||
           (field->min == field->max
                ? fail_field(fault, "", "must be the number %d.", field->min)
                : fail_field(fault, "", "must be a whole number from %d to %d.", field->min, field->max));
}

bool read_int(const Field *field, const cJSON *value, Fault *fault)
{
    if (!check_int(field, value, fault))
        return false;
    *(int *)field->target = (int)value->valuedouble;
    return true;
}

bool read_byte(const Field *field, const cJSON *value, Fault *fault)
{
    if (!check_int(field, value, fault))
        return false;
    *(uint8_t *)field->target = (uint8_t)value->valuedouble;
    return true;
}

bool read_bool(const Field *field, const cJSON *value, Fault *fault)
{
    *(bool *)field->target = cJSON_IsTrue(value);
    return cJSON_IsBool(value) || fail_field(fault, "", "must be true or false.");
}

bool read_word(const Field *field, const cJSON *value, Fault *fault)
{
    int place = cJSON_IsString(value) ? text_find_word(field->words, value->valuestring) : NONE;
    if (place != NONE) {
        *(int *)field->target = place;
        return true;
    }
    Buffer allowed = {0};
    for (const char *const *word = field->words; *word; word++)
        list_word(&allowed, *word);
    fail_field(fault, "", "must be %s%s.", field->words[1] ? "one of: " : "", allowed.bytes);
    buffer_free(&allowed);
    return false;
}

bool read_string(const Field *field, const cJSON *value, Fault *fault)
{
    *(const char **)field->target = value->valuestring;
    return cJSON_IsString(value) || fail_field(fault, "", "must be a string.");
}

bool read_json(const Field *field, const cJSON *value, Fault *fault)
{
    (void)fault;
    *(const cJSON **)field->target = value;
    return true;
}

bool read_id(const Field *field, const cJSON *value, Fault *fault)
{
    if (!cJSON_IsString(value) || !text_is_id(value->valuestring))
        return fail_field(fault, "", "must be an id: 1 to %d URL-safe characters.", ID_SIZE - 1);
    text_copy(field->target, ID_SIZE, value->valuestring);
    return true;
}

bool read_digest(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && digest_from_hex(value->valuestring, field->target)) ||
           fail_field(fault, "", "must be %d lower-case hex digits.", 2 * DIGEST_BYTES);
}

bool read_time(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && timestamp_parse(value->valuestring, field->target)) ||
           fail_field(fault, "", "must be a time such as 2026-01-31T09:30:00.000Z.");
}

static bool read_text(const Field *field, const cJSON *value, bool multiline, Fault *fault)
{
    TextVerdict verdict = cJSON_IsString(value)
                              ? text_trim(value->valuestring, field->max, multiline, field->target)
                              : TEXT_EMPTY;
    if (verdict == TEXT_HAS_CONTROL)
        return fail_field(fault, "", "must not contain control characters.");
    return verdict == TEXT_OK ||
           fail_field(fault, "", "must be a text of 1 to %d characters, not all blank.", field->max);
}

bool read_line(const Field *field, const cJSON *value, Fault *fault)
{
    return read_text(field, value, false, fault);
}

bool read_lines(const Field *field, const cJSON *value, Fault *fault)
{
    return read_text(field, value, true, fault);
}
