#include "engine/formats/score_sheet/lines.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST_LINE = 2000, LARGEST_NUMBER = 99999999, QUOTED_CHARACTERS = 24 };

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* The size of the line end at `at`, or 0. Word processors have some of their own. */
static size_t line_end_at(const char *at)
{
    if (starts_with(at, "\xE2\x80\xA8") || starts_with(at, "\xE2\x80\xA9"))
        return 3;
    return starts_with(at, "\r\n") ? 2 : *at == '\n' || *at == '\r' || *at == '\v';
}

/* A line that is not UTF-8 is taken to be from a Western Windows. */
static bool load_line(Lines *lines, const char *bytes, size_t size, Fault *fault)
{
    if (memchr(bytes, '\0', size))
        return refuse_sheet(fault, "This is not plain text. Save the score sheet as text, in UTF-8.");
    if (size > LONGEST_LINE)
        return refuse_sheet(fault, "This line is longer than %d bytes. Write one turn a line.", LONGEST_LINE);
    for (; size >= 3 && starts_with(bytes, "\xEF\xBB\xBF"); size -= 3)
        bytes += 3;
    lines->written.size = 0;
    if (text_is_utf8(bytes, size))
        buffer_add(&lines->written, bytes, size);
    else if (!text_to_utf8("WINDOWS-1252", bytes, size, &lines->written))
        return refuse_sheet(fault, "This line is in an unknown encoding. Save the score sheet as UTF-8.");
    for (char *tab = lines->written.bytes; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    plain_spelling(lines->written.bytes, &lines->plain);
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
        if (has_more(&(Cursor){lines->plain.bytes}))
            return true;
    }
    return false;
}

void lines_free(Lines *lines)
{
    buffer_free(&lines->written);
    buffer_free(&lines->plain);
}

/* Compatibility forms undo a word processor's ½ for 1/2. */
void plain_spelling(const char *text, Buffer *out)
{
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD |
                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE | UTF8PROC_STRIPCC | UTF8PROC_LUMP);
    out->size = 0;
    buffer_add_text(out, allocated(plain));
    free(plain);
}

const char *lines_as_written(const Lines *lines, Cursor at)
{
    const char *written = lines->written.bytes;
    Buffer plain = {0};
    for (Cursor reached = lines->plain.bytes; reached < at && *written; reached += plain.size) {
        char character[5] = "";
        utf8proc_int32_t code;
        size_t size = (size_t)utf8proc_iterate((const utf8proc_uint8_t *)written, -1, &code);
        plain_spelling(memcpy(character, written, size), &plain);
        written += size;
    }
    buffer_free(&plain);
    return written;
}

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_between_words(char c)
{
    return c && !is_letter(c) && !is_digit(c);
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
    if (!is_digit(*digit))
        return false;
    for (*number = 0; is_digit(*digit); digit++)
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
        if (*text++ != (char)tolower((unsigned char)*phrase))
            return false;
    }
    if (text == first || (is_digit(text[-1]) ? is_digit(*text) : is_letter(*text)))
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
        if (!starts_with(*at, "“") && !starts_with(*at, "”") && !starts_with(*at, "•"))
            return **at && **at != '#';
        *at += 3;
    }
}

bool refuse_words(Cursor at, const char *expected, Fault *fault)
{
    char quoted[4 * QUOTED_CHARACTERS + 1];
    at = after_spaces(at);
    text_printable(at, QUOTED_CHARACTERS, quoted);
    if (!*at)
        return refuse_sheet(fault, "The line ends where it should have %s.", expected);
    return refuse_sheet(fault, "\"%s%s\" stands where there should be %s.", quoted,
                        strlen(quoted) < strlen(at) ? "…" : "", expected);
}
