#include "base/fields.h"

#include <string.h>

void list_word(GString *list, const char *word)
{
    g_string_append(g_string_append(list, list->len ? ", " : ""), word);
}

static bool refuse_unknown(const char *name, const Field *fields, Fault *fault)
{
    g_autoptr(GString) known = g_string_new("");
    for (; fields->name; fields++)
        list_word(known, fields->name);
    if (known->len)
        fail_field(fault, "", MESSAGE("field_unknown", ARG_TEXT("allowed", known->str)));
    else
        fail_field(fault, "", MESSAGE("field_unknown_none_allowed"));
    return fail_within(fault, *name ? name : "\"\"");
}

static bool read_object(const cJSON *object, const Field *fields, bool skips_unknown, Fault *fault)
{
    if (!cJSON_IsObject(object))
        return fail_field(fault, "", MESSAGE("field_not_object"));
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
            return fail_field(fault, fields[i].name, MESSAGE("field_repeated"));
        seen |= 1U << i;
        if (cJSON_IsNull(item))
            continue;
        given |= 1U << i;
        if (fields[i].read && !fields[i].read(&fields[i], item, fault))
            return fail_within(fault, fields[i].name);
    }
    for (int i = 0; fields[i].name; i++)
        if (fields[i].required && !(given >> i & 1))
            return fail_field(fault, fields[i].name, MESSAGE("field_required"));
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

static bool refuse_length(const Field *field, Fault *fault)
{
    if (!field->min)
        return fail_field(fault, "", MESSAGE("field_list_too_long", ARG_INT("count", field->max)));
    if (field->min == field->max)
        return fail_field(fault, "", MESSAGE("field_list_exact_length", ARG_INT("count", field->max)));
    return fail_field(fault, "",
                      MESSAGE("field_list_length", ARG_INT("min", field->min), ARG_INT("max", field->max)));
}

bool items_read(const Field *field, const cJSON *array, ItemReader *read_item, Fault *fault)
{
    int count = cJSON_GetArraySize(array), index = 0;

    if (!cJSON_IsArray(array) || count < field->min || count > field->max)
        return refuse_length(field, fault);
    for (const cJSON *item = array->child; item; item = item->next, index++)
        if (!read_item(field->target, index, item, fault))
            return fail_at_index(fault, index);
    return true;
}

/* cJSON's own `valueint` rounds and saturates. */
static bool check_int(const Field *field, const cJSON *value, Fault *fault)
{
    double number = value->valuedouble;
    if (cJSON_IsNumber(value) && number >= field->min && number <= field->max && number == (int)number)
        return true;
    if (field->min == field->max)
        return fail_field(fault, "", MESSAGE("field_not_the_number", ARG_INT("number", field->min)));
    return fail_field(fault, "",
                      MESSAGE("field_not_in_range", ARG_INT("min", field->min), ARG_INT("max", field->max)));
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
    return cJSON_IsBool(value) || fail_field(fault, "", MESSAGE("field_not_boolean"));
}

bool read_word(const Field *field, const cJSON *value, Fault *fault)
{
    int place = cJSON_IsString(value) ? text_find_word(field->words, value->valuestring) : NONE;
    if (place != NONE) {
        *(int *)field->target = place;
        return true;
    }
    g_autoptr(GString) allowed = g_string_new("");
    for (const char *const *word = field->words; *word; word++)
        list_word(allowed, *word);
    return fail_field(fault, "",
                      MESSAGE(field->words[1] ? "field_not_one_of" : "field_not_the_word",
                              ARG_TEXT("allowed", allowed->str)));
}

bool read_string(const Field *field, const cJSON *value, Fault *fault)
{
    *(const char **)field->target = value->valuestring;
    return cJSON_IsString(value) || fail_field(fault, "", MESSAGE("field_not_string"));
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
        return fail_field(fault, "", MESSAGE("field_not_id", ARG_INT("max", ID_SIZE - 1)));
    text_copy(field->target, ID_SIZE, value->valuestring);
    return true;
}

bool read_digest(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && digest_from_hex(value->valuestring, field->target)) ||
           fail_field(fault, "", MESSAGE("field_not_digest", ARG_INT("digits", 2 * DIGEST_BYTES)));
}

bool read_time(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && timestamp_parse(value->valuestring, field->target)) ||
           fail_field(fault, "", MESSAGE("field_not_time"));
}

static bool read_text(const Field *field, const cJSON *value, bool multiline, Fault *fault)
{
    TextVerdict verdict = cJSON_IsString(value)
                              ? text_trim(value->valuestring, field->max, multiline, field->target)
                              : TEXT_EMPTY;
    if (verdict == TEXT_HAS_CONTROL)
        return fail_field(fault, "", MESSAGE("field_has_control_characters"));
    return verdict == TEXT_OK ||
           fail_field(fault, "", MESSAGE("field_text_length", ARG_INT("max", field->max)));
}

bool read_line(const Field *field, const cJSON *value, Fault *fault)
{
    return read_text(field, value, false, fault);
}

bool read_lines(const Field *field, const cJSON *value, Fault *fault)
{
    return read_text(field, value, true, fault);
}

bool read_language(const Field *field, const cJSON *value, Fault *fault)
{
    const char *tag = NULL;
    bool is_text = read_string(&(Field){.target = (void *)&tag}, value, fault);
    *(const Language **)field->target = language_for(tag);
    return is_text;
}
