#include "base/json_stream.h"

#include <string.h>

static const char SYNTAX_ERROR[] = "has a syntax error";

static bool complain(JsonStream *stream, const char *complaint)
{
    if (!stream->complaint)
        stream->complaint = input_ahead(stream->input, 1) ? complaint : "is cut short";
    return false;
}

/* Passes over white space, and gives the character that follows: NUL at the end, or after an error. */
static char peek(JsonStream *stream)
{
    while (!stream->complaint && input_ahead(stream->input, 1)) {
        const char *text = input_text(stream->input);
        size_t space = strspn(text, " \t\r\n");
        if (!space)
            return *text;
        input_advance(stream->input, space);
    }
    return '\0';
}

static bool take(JsonStream *stream, char c)
{
    bool found = peek(stream) == c;
    input_advance(stream->input, found);
    return found;
}

bool json_stream_has_more(JsonStream *stream)
{
    for (;;) {
        size_t size = input_ahead(stream->input, sizeof "\xEF\xBB\xBF");
        size_t space = json_leading_space(input_text(stream->input), size);
        if (!space)
            return size > 0;
        input_advance(stream->input, space);
    }
}

bool json_stream_enter(JsonStream *stream, char bracket)
{
    if (!take(stream, bracket))
        return false;
    stream->just_entered = true;
    return ++stream->depth <= JSON_MAX_DEPTH || complain(stream, "is nested too deeply");
}

static bool comes_to_next(JsonStream *stream, char closing_bracket)
{
    bool first = stream->just_entered;
    stream->just_entered = false;
    if (take(stream, closing_bracket)) {
        stream->depth--;
        return false;
    }
    return !stream->complaint && (first || take(stream, ',') || complain(stream, SYNTAX_ERROR));
}

bool json_stream_item(JsonStream *stream)
{
    return comes_to_next(stream, ']');
}

bool json_stream_member(JsonStream *stream, const char *const *names, int *which)
{
    if (!comes_to_next(stream, '}'))
        return false;
    if (peek(stream) != '"')
        return complain(stream, SYNTAX_ERROR);
    cJSON *name = json_stream_build(stream);
    *which = name ? text_find_word(names, name->valuestring) : NONE;
    cJSON_Delete(name);
    return take(stream, ':') || complain(stream, SYNTAX_ERROR);
}

/* Null, with nothing passed, unless the next value is small and well formed. */
static cJSON *try_to_build(JsonStream *stream)
{
    Fault ignored;
    size_t used, size = input_ahead(stream->input, JSON_LARGEST_BUILT);
    cJSON *json = json_parse(input_text(stream->input), size < JSON_LARGEST_BUILT ? size : JSON_LARGEST_BUILT,
                             &used, &ignored);
    input_advance(stream->input, json ? used : 0);
    return json;
}

cJSON *json_stream_build(JsonStream *stream)
{
    cJSON *json = peek(stream) > 0 ? try_to_build(stream) : NULL;
    if (json)
        return json;
    size_t start = stream->input->offset;
    json_stream_skip(stream);
    if (stream->input->offset - start <= JSON_LARGEST_BUILT)
        complain(stream, SYNTAX_ERROR);
    return NULL;
}

/* A string may be of any length, so it is only scanned. */
static void skip_scalar(JsonStream *stream)
{
    Input *input = stream->input;
    bool is_string = peek(stream) == '"';
    size_t size = input_ahead(input, JSON_LARGEST_BUILT);
    JsonScan scan = json_scan(input_text(input), size);
    while (is_string && scan.complaint && scan.size == size && !input->ended) {
        size = input_ahead(input, size + size / 2);
        scan = json_scan(input_text(input), size);
    }
    cJSON *json = is_string || scan.complaint ? NULL : try_to_build(stream);
    if (!json) {
        input_advance(input, scan.size);
        if (scan.complaint || !is_string)
            complain(stream, scan.complaint ? scan.complaint : SYNTAX_ERROR);
    }
    cJSON_Delete(json);
}

void json_stream_skip(JsonStream *stream)
{
    int which;
    if (json_stream_enter(stream, '[')) {
        while (json_stream_item(stream))
            json_stream_skip(stream);
    } else if (json_stream_enter(stream, '{')) {
        while (json_stream_member(stream, (const char *const[]){NULL}, &which))
            json_stream_skip(stream);
    } else if (!stream->complaint) {
        skip_scalar(stream);
    }
}
