#include "engine/formats/score_sheet/lines.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_LINE = 2000, LARGEST_NUMBER = 99999999, QUOTED_CHARACTERS = 24 };

/* The size of the line end at `at`, or 0. Word processors have some of their own. */
static size_t line_end_at(const char *at)
{
    if (strncmp(at, "\u2028", 3) == 0 || strncmp(at, "\u2029", 3) == 0)
        return 3;
    return strncmp(at, "\r\n", 2) == 0 ? 2 : *at == '\n' || *at == '\r' || *at == '\v';
}

/* A line that is not UTF-8 is taken to be from Windows in a Western language. */
static bool load_line(Lines *lines, const char *bytes, size_t size, Fault *fault)
{
    if (size > LONGEST_LINE)
        return refuse_sheet(fault, MESSAGE("sheet_line_too_long", ARG_INT("bytes", LONGEST_LINE)));
    g_autoptr(GString) text = g_string_new("");
    if (text_decode(bytes, size, &(const char *){NULL}, "WINDOWS-1252", text) != size)
        return refuse_sheet(fault, MESSAGE("sheet_unknown_encoding"));
    lines_free(lines);
    lines->written = g_strdelimit(g_strdup(text->str), "\t", ' ');
    lines->plain = plain_spelling(lines->written);
    return true;
}

bool lines_next(Lines *lines, Fault *fault)
{
    while (lines->next < lines->end) {
        const char *start = lines->next, *end = start;
        while (end < lines->end && !line_end_at(end))
            end++;
        lines->next = end + line_end_at(end);
        lines->number++;
        if (end == start)
            continue;
        if (!load_line(lines, start, (size_t)(end - start), fault))
            return false;
        if (has_more(&(Cursor){lines->plain}))
            return true;
    }
    return false;
}

void lines_free(Lines *lines)
{
    g_free(lines->written);
    g_free(lines->plain);
}

/* Compatibility forms undo a word processor's ½ for 1/2. */
char *plain_spelling(const char *text)
{
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE | UTF8PROC_STRIPCC | UTF8PROC_LUMP);
    return allocated(plain);
}

const char *lines_as_written(const Lines *lines, Cursor at)
{
    const char *written = lines->written;
    for (Cursor reached = lines->plain; reached < at && *written; written = g_utf8_next_char(written)) {
        char character[5] = "";
        g_autofree char *plain = plain_spelling(g_utf8_strncpy(character, written, 1));
        reached += strlen(plain);
    }
    return written;
}

static bool is_letter(char c)
{
    return g_ascii_isalpha(c) || (unsigned char)c >= 0x80;
}

static bool is_between_words(char c)
{
    return c && !is_letter(c) && !g_ascii_isdigit(c);
}

static Cursor after_spaces(Cursor at)
{
    return at + strspn(at, " ");
}

bool take_mark(Cursor *at, const char *any_of)
{
    Cursor mark = after_spaces(*at);
    if (!*mark || !strchr(any_of, *mark))
        return false;
    *at = mark + 1;
    return true;
}

bool take_number(Cursor *at, int *number)
{
    Cursor digit = after_spaces(*at);
    if (!g_ascii_isdigit(*digit))
        return false;
    for (*number = 0; g_ascii_isdigit(*digit); digit++)
        *number = *number > LARGEST_NUMBER / 10 ? LARGEST_NUMBER : 10 * *number + *digit - '0';
    *at = digit;
    return true;
}

static bool take_phrase(Cursor *at, const char *phrase, const char *end)
{
    Cursor first = after_spaces(*at), text = first;
    for (bool new_word = false; phrase < end; new_word = is_between_words(*phrase++)) {
        if (is_between_words(*phrase))
            continue;
        while (new_word && is_between_words(*text))
            text++;
        if (*text++ != g_ascii_tolower(*phrase))
            return false;
    }
    if (text == first || (g_ascii_isdigit(text[-1]) ? g_ascii_isdigit(*text) : is_letter(*text)))
        return false;
    *at = text;
    return true;
}

bool take_words(Cursor *at, const char *words)
{
    return take_phrase(at, words, words + strlen(words));
}

bool take_any(Cursor *at, const char *phrases)
{
    for (const char *end; *phrases; phrases = end + (*end == '|')) {
        end = strchrnul(phrases, '|');
        if (take_phrase(at, phrases, end))
            return true;
    }
    return false;
}

bool has_more(Cursor *at)
{
    for (;;) {
        *at += strspn(*at, " ,;:.-|\"'()*=_");
        if (!g_str_has_prefix(*at, "“") && !g_str_has_prefix(*at, "”") && !g_str_has_prefix(*at, "•"))
            return **at && **at != '#';
        *at += 3;
    }
}

bool refuse_sheet(Fault *fault, Message message)
{
    return fail(fault, FAULT_INVALID_SHEET, message);
}

bool refuse_words(Cursor at, Message expected, Fault *fault)
{
    char start[4 * QUOTED_CHARACTERS + 1];
    at = after_spaces(at);
    text_printable(at, QUOTED_CHARACTERS, start);
    g_autofree char *quoted = g_strconcat(start, strlen(start) < strlen(at) ? "…" : "", NULL);
    refuse_sheet(fault, expected);
    return fail_because(fault, FAULT_INVALID_SHEET,
                        *at ? MESSAGE("sheet_unexpected_text", ARG_TEXT("text", quoted))
                            : MESSAGE("sheet_line_ends_early"));
}
