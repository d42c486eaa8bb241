#include "base/text.h"

#include "base/memory.h"

#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

void text_copy(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    memcpy(out, text, length);
    memset(out + length, 0, size - length);
}

int text_find_word(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return -1;
}

bool text_is_id(const char *text)
{
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.~");
    return length > 0 && length < ID_SIZE && !text[length];
}

size_t text_decode(const char *bytes, size_t size, const char **encoding, const char *fallback, GString *out)
{
    /* Our files begin with an ASCII character, so without a byte-order mark its zero byte shows the order. */
    if (!*encoding && size > 1 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || !bytes[1]))
        *encoding = "UTF-16LE";
    else if (!*encoding && size > 1 && (memcmp(bytes, "\xFE\xFF", 2) == 0 || !bytes[0]))
        *encoding = "UTF-16BE";
    else if (!*encoding)
        *encoding = fallback && !g_utf8_validate_len(bytes, size, NULL) ? fallback : "UTF-8";
    if (strcmp(*encoding, "UTF-8") == 0) {
        g_string_append_len(out, bytes, (gssize)size);
        return size;
    }
    gsize used = 0, length = 0;
    g_autofree char *text = g_convert(bytes, (gssize)size, "UTF-8", *encoding, &used, &length, NULL);
    g_string_append_len(out, text, text ? (gssize)length : 0);
    return text ? used : 0;
}

typedef utf8proc_int32_t CodePoint;

/* Reads one character. Where the bytes are not UTF-8 it skips one byte, and gives -1. */
static CodePoint take_character(const char **at, const char *end)
{
    CodePoint c;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)*at, end - *at, &c);
    *at += size > 0 ? size : 1;
    return size > 0 ? c : -1;
}

/* Line separators and direction overrides count too: they rearrange the text around them. */
static bool is_control(CodePoint c)
{
    return utf8proc_category(c) == UTF8PROC_CATEGORY_CC || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

static bool is_space(CodePoint c)
{
    return utf8proc_category(c) == UTF8PROC_CATEGORY_ZS || c == '\t' || c == '\n' || c == '\r' ||
           c == 0x200B || c == 0xFEFF;
}

const char *text_skip_spaces(const char *text, const char *end)
{
    for (const char *next = text; text < end && is_space(take_character(&next, end));)
        text = next;
    return text;
}

/* Symbols that are drawn as nothing, and the unassigned places that Unicode says to draw so. */
static bool is_drawn_blank(CodePoint c)
{
    return c == 0x2800 || c == 0x1D159 || c == 0x13441 || c == 0x13442 || c == 0x2065 ||
           (c >= 0xFFF0 && c <= 0xFFFC) || (c >= 0xE0000 && c <= 0xE0FFF);
}

/* Joiners, selectors, fillers and accents belong inside words and emoji, but are no character alone. */
static bool is_visible(CodePoint c)
{
    const utf8proc_property_t *property = utf8proc_get_property(c);
    return !is_space(c) && !is_drawn_blank(c) && !property->ignorable &&
           property->category != UTF8PROC_CATEGORY_CF && property->category != UTF8PROC_CATEGORY_MN &&
           property->category != UTF8PROC_CATEGORY_ME;
}

TextVerdict text_trim(const char *text, int limit, bool multiline, char *out)
{
    const char *first = NULL, *last = text;
    for (const char *at = text, *end = text + strlen(text); at < end;) {
        const char *start = at;
        CodePoint c = take_character(&at, end);
        if (c < 0)
            return TEXT_HAS_CONTROL;
        if (is_space(c))
            continue;
        first = first ? first : start;
        last = at;
    }
    bool visible = false;
    int count = 0;
    for (const char *at = first; at && at < last; count++) {
        CodePoint c = take_character(&at, last);
        if (is_control(c) && !(multiline && is_space(c)))
            return TEXT_HAS_CONTROL;
        visible |= is_visible(c);
    }
    if (!visible)
        return TEXT_EMPTY;
    if (count > limit)
        return TEXT_TOO_LONG;
    text_copy(out, (size_t)(last - first) + 1, first);
    return TEXT_OK;
}

void text_printable(const char *text, int limit, char *out)
{
    for (const char *end = text + strlen(text); limit > 0 && text < end; limit--) {
        const char *start = text;
        CodePoint c = take_character(&text, end);
        if (c < 0 || is_control(c))
            *out++ = '?';
        else
            out = mempcpy(out, start, (size_t)(text - start));
    }
    *out = '\0';
}

/* Keyboards and word processors choose among these without asking. */
static CodePoint plain_punctuation(CodePoint c, G_GNUC_UNUSED void *context)
{
    utf8proc_category_t category = utf8proc_category(c);
    if (category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF ||
        (c && g_utf8_strchr("\"`´ʹʻʼʽ‚„′″＂｀", -1, (gunichar)c)))
        return '\'';
    if (category == UTF8PROC_CATEGORY_PD || c == 0x2212)
        return '-';
    return category == UTF8PROC_CATEGORY_ZS ? ' ' : c;
}

/* Unicode does not take the stroke of these letters, or the missing dot, for an accent. */
static CodePoint plain_letter(CodePoint c, void *context)
{
    static const gunichar LETTERS[][2] = {{U'ł', 'l'}, {U'ø', 'o'}, {U'đ', 'd'}, {U'ħ', 'h'}, {U'ı', 'i'}};
    for (int i = 0; c >= 0x80 && i < COUNT_OF(LETTERS); i++)
        if ((gunichar)utf8proc_tolower(c) == LETTERS[i][0])
            return (CodePoint)LETTERS[i][1];
    return plain_punctuation(c, context);
}

static char *fold(const char *text, utf8proc_option_t options, utf8proc_custom_func replace)
{
    if (!g_utf8_validate(text, -1, NULL))
        return g_strdup(text);
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &mapped,
                        options | UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                            UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
                        replace, NULL);
    char *folded = g_strstrip((char *)allocated(mapped)), *out = folded;
    for (const char *at = folded; *at; at++)
        if (*at != ' ' || at[1] != ' ')
            *out++ = *at;
    *out = '\0';
    return folded;
}

char *text_fold(const char *text)
{
    return fold(text, 0, plain_punctuation);
}

char *text_fold_for_search(const char *text)
{
    return fold(text, UTF8PROC_STRIPMARK, plain_letter);
}
