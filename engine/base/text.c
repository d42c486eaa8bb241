#include "engine/base/text.h"

#include "engine/base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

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

static bool convert(const char *to, const char *from, const char *bytes, size_t size, Buffer *out)
{
    iconv_t converter = iconv_open(to, from);
    buffer_add_text(out, "");
    if ((intptr_t)converter == -1)
        return false;
    char *input = (char *)bytes;
    bool sound = true;
    while (size && sound) {
        char chunk[4096], *end = chunk;
        size_t room = sizeof chunk;
        sound = iconv(converter, &input, &size, &end, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add(out, chunk, (size_t)(end - chunk));
    }
    iconv_close(converter);
    return sound;
}

bool text_to_utf8(const char *encoding, const char *bytes, size_t size, Buffer *out)
{
    return convert("UTF-8", encoding, bytes, size, out);
}

/* The code points, for the caller to free; null if the bytes are not UTF-8. */
static wchar_t *decode(const char *bytes, size_t size, size_t *count)
{
    Buffer wide = {0};
    bool sound = convert("WCHAR_T", "UTF-8", bytes, size, &wide);
    wchar_t *points = (wchar_t *)wide.bytes;
    *count = wide.size / sizeof *points;
    /* iconv lets through the long forms that Unicode has withdrawn. */
    for (size_t i = 0; sound && i < *count; i++)
        sound = points[i] <= 0x10FFFF && (points[i] < 0xD800 || points[i] > 0xDFFF);
    if (!sound)
        buffer_free(&wide);
    return sound ? points : NULL;
}

bool text_is_utf8(const char *bytes, size_t size)
{
    size_t count;
    wchar_t *points = decode(bytes, size, &count);
    bool sound = points != NULL;
    free(points);
    return sound;
}

static size_t utf8_size(wchar_t c)
{
    return 1 + (size_t)(c >= 0x80) + (size_t)(c >= 0x800) + (size_t)(c >= 0x10000);
}

/* Line separators and direction overrides count too: they rearrange the text around them. */
static bool is_control(wchar_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

static bool is_space(wchar_t c)
{
    return (c >= 0x2000 && c <= 0x200B) || wcschr(L" \t\n\r\xA0\x1680\x202F\x205F\x3000\xFEFF", c);
}

/* Joiners, selectors and fillers belong inside words and emoji, but show nothing alone. */
static bool is_invisible(wchar_t c)
{
    return is_space(c) || (c >= 0x200C && c <= 0x200F) || (c >= 0x2060 && c <= 0x2064) ||
           (c >= 0xFE00 && c <= 0xFE0F) || wcschr(L"\xAD\x115F\x1160\x2800\x3164\xFFA0", c);
}

TextVerdict text_trim(const char *text, int most, bool multiline, char *out)
{
    size_t first = 0, end = 0, size = 0;
    wchar_t *points = decode(text, strlen(text), &end);
    if (!points)
        return TEXT_HAS_CONTROL;
    while (first < end && is_space(points[first]))
        text += utf8_size(points[first++]);
    while (first < end && is_space(points[end - 1]))
        end--;
    bool visible = false, control = false;
    for (size_t i = first; i < end; i++) {
        visible |= !is_invisible(points[i]);
        control |= is_control(points[i]) && !(multiline && is_space(points[i]));
        size += utf8_size(points[i]);
    }
    free(points);
    if (!visible)
        return TEXT_EMPTY;
    if (control)
        return TEXT_HAS_CONTROL;
    if (end - first > (size_t)most)
        return TEXT_TOO_LONG;
    text_copy(out, size + 1, text);
    return TEXT_OK;
}

void text_printable(const char *text, int most, char *out)
{
    size_t count;
    wchar_t *points = decode(text, strlen(text), &count);
    for (int i = 0; i < most && *text; i++) {
        wchar_t c = points ? points[i] : (unsigned char)*text;
        size_t size = points ? utf8_size(c) : 1;
        if (is_control(c) || (!points && c >= 0x80))
            *out++ = '?';
        else
            out = mempcpy(out, text, size);
        text += size;
    }
    *out = '\0';
    free(points);
}
