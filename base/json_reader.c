#include "base/json_reader.h"

#include <string.h>

enum { MAX_DEPTH = 16 };

static const char SYNTAX_ERROR[] = "json_syntax_error";
static const char CUT_SHORT[] = "json_cut_short";

static bool stop(JsonReader *reader, const char *error)
{
    if (!reader->error)
        reader->error = input_has(reader->input, 1) ? error : CUT_SHORT;
    return false;
}

/* NUL at the end, or after an error. */
static unsigned char next_byte(JsonReader *reader)
{
    Input *input = reader->input;
    return !reader->error && (input->at < input->end || input_has(input, 1)) ? *input->at : '\0';
}

static bool take_any(JsonReader *reader, const char *characters)
{
    unsigned char next = next_byte(reader);
    bool found = next && strchr(characters, next);
    reader->input->at += found;
    return found;
}

static unsigned char next_token(JsonReader *reader)
{
    unsigned char next;
    while ((next = next_byte(reader)) == ' ' || next == '\n' || next == '\r' || next == '\t')
        reader->input->at++;
    return next;
}

static bool take_token(JsonReader *reader, unsigned char token)
{
    bool found = next_token(reader) == token;
    reader->input->at += found;
    return found;
}

static bool take_digits(JsonReader *reader)
{
    bool found = false;
    for (; g_ascii_isdigit(next_byte(reader)); found = true)
        reader->input->at++;
    return found;
}

static bool skip_number(JsonReader *reader)
{
    take_any(reader, "-");
    bool valid = take_any(reader, "0") ? !take_digits(reader) : take_digits(reader);
    if (valid && take_any(reader, "."))
        valid = take_digits(reader);
    if (valid && take_any(reader, "eE")) {
        take_any(reader, "+-");
        valid = take_digits(reader);
    }
    return valid || stop(reader, "json_bad_number");
}

static bool skip_escape(JsonReader *reader)
{
    if (!take_any(reader, "u"))
        return take_any(reader, "\"\\/bfnrt") || stop(reader, "json_unknown_escape");
    bool is_zero = true;
    for (int i = 0; i < 4; i++) {
        is_zero &= next_byte(reader) == '0';
        if (!take_any(reader, "0123456789abcdefABCDEF"))
            return stop(reader, "json_bad_unicode_escape");
    }
    return !is_zero || stop(reader, "json_escaped_nul");
}

static bool skip_non_ascii(JsonReader *reader)
{
    Input *input = reader->input;
    bool at_end = !input_has(input, 4);
    gunichar c = g_utf8_get_char_validated(input->at, input->end - input->at);
    if (!g_unichar_validate(c))
        return stop(reader, at_end && c == (gunichar)-2 ? CUT_SHORT : "json_not_utf8");
    input->at = g_utf8_next_char(input->at);
    return true;
}

static bool skip_string(JsonReader *reader)
{
    if (!take_token(reader, '"'))
        return stop(reader, SYNTAX_ERROR);
    for (unsigned char c; (c = next_byte(reader)) >= ' ';) {
        reader->input->at += c < 0x80;
        if (c == '"')
            return true;
        if (c == '\\')
            skip_escape(reader);
        else if (c >= 0x80)
            skip_non_ascii(reader);
    }
    return stop(reader, "json_control_character");
}

static bool skip_word(JsonReader *reader, const char *word)
{
    for (; *word && next_byte(reader) == (unsigned char)*word; word++)
        reader->input->at++;
    return !*word || stop(reader, SYNTAX_ERROR);
}

bool json_enter(JsonReader *reader, char bracket)
{
    if (!take_token(reader, bracket))
        return false;
    reader->just_entered = true;
    return ++reader->depth <= MAX_DEPTH || stop(reader, "json_too_deep");
}

static bool has_next(JsonReader *reader, char closing_bracket)
{
    bool first = reader->just_entered;
    reader->just_entered = false;
    if (take_token(reader, closing_bracket)) {
        reader->depth--;
        return false;
    }
    return !reader->error && (first || take_token(reader, ',') || stop(reader, SYNTAX_ERROR));
}

bool json_next_item(JsonReader *reader)
{
    return has_next(reader, ']');
}

bool json_next_member(JsonReader *reader, const char *const *names, int *which)
{
    if (!has_next(reader, '}'))
        return false;
    if (next_token(reader) != '"')
        return stop(reader, SYNTAX_ERROR);
    cJSON *name = json_build(reader);
    *which = name ? text_find_word(names, name->valuestring) : NONE;
    cJSON_Delete(name);
    return take_token(reader, ':') || stop(reader, SYNTAX_ERROR);
}

void json_skip(JsonReader *reader)
{
    unsigned char first = next_token(reader);
    if (first == '[' && json_enter(reader, '[')) {
        while (json_next_item(reader))
            json_skip(reader);
    } else if (first == '{' && json_enter(reader, '{')) {
        while (has_next(reader, '}') && skip_string(reader) &&
               (take_token(reader, ':') || stop(reader, SYNTAX_ERROR)))
            json_skip(reader);
    } else if (first == '"') {
        skip_string(reader);
    } else if (first == '-' || g_ascii_isdigit(first)) {
        skip_number(reader);
    } else {
        skip_word(reader, first == 't' ? "true" : first == 'f' ? "false" : "null");
    }
}

/* cJSON finds only one more error: half a surrogate pair. */
static cJSON *build_within(JsonReader *reader, size_t largest)
{
    Input *input = reader->input;
    next_token(reader);
    input->kept = input->at;
    json_skip(reader);
    const char *text = g_steal_pointer(&input->kept);
    if (reader->error || !text || (size_t)(input->at - text) > largest)
        return NULL;
    cJSON *json = cJSON_ParseWithLength(text, (size_t)(input->at - text));
    reader->error = json ? NULL : SYNTAX_ERROR;
    return json;
}

cJSON *json_build(JsonReader *reader)
{
    return build_within(reader, INPUT_MAX_KEPT);
}

bool json_require_no_error(const JsonReader *reader, Fault *fault)
{
    return !reader->error || fail(fault, FAULT_MALFORMED_JSON,
                                  MESSAGE(reader->error, ARG_INT("offset", input_offset(reader->input))));
}

cJSON *json_parse(const char *text, size_t size, Fault *fault)
{
    Input input = {text, text + size, .end_offset = size};
    JsonReader reader = {&input};
    input_skip_spaces(&input);
    cJSON *json = build_within(&reader, size);
    if (json && (input_skip_spaces(&input) || input.at < input.end))
        reader.error = "json_trailing_text";
    if (json_require_no_error(&reader, fault))
        return json;
    cJSON_Delete(json);
    return NULL;
}
