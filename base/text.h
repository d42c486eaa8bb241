/* Decoding, checking and comparing the text that people type. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    NAME_CHARACTERS = 40,
    NAME_SIZE = 4 * NAME_CHARACTERS + 1,
    ID_SIZE = 65, /* our own ids are shorter; this fits those of an archive from elsewhere */
};

/* Copies as much of `text` as fits, and zeroes the rest of `out`. */
void text_copy(char *out, size_t size, const char *text);

/* The place of `word` in a list that ends with null, or -1. */
int text_find_word(const char *const *words, const char *word);

bool text_is_id(const char *text);

/* The one place where bytes become text. Appends them as UTF-8, and returns how many it has used: none if
 * they are not in the encoding, and not those of a character that is cut off at the end.
 *
 * At the start of a file `*encoding` is null, and is then set: to UTF-16, with or without its mark; or else
 * to `fallback`, if there is one and the bytes are not UTF-8. Without one they pass as UTF-8, unchecked. */
size_t text_decode(const char *bytes, size_t size, const char **encoding, const char *fallback, GString *out);

/* Passes over blanks of every kind. A byte-order mark is one, here as in text_trim. */
const char *text_skip_spaces(const char *text, const char *end);

typedef enum { TEXT_OK, TEXT_EMPTY, TEXT_TOO_LONG, TEXT_HAS_CONTROL } TextVerdict;

/* Trims UTF-8 `text` into `out`, which holds 4 * `limit` + 1 bytes. Characters are code points.
 * A text with no visible character is empty. With `multiline`, line breaks and tabs do not count as control
 * characters. */
TextVerdict text_trim(const char *text, int limit, bool multiline, char *out);

/* Makes any bytes safe to show: at most `limit` characters, with each control character or byte of
 * broken UTF-8 replaced by '?'. `out` holds 4 * `limit` + 1 bytes. */
void text_printable(const char *text, int limit, char *out);

/* For g_free: the form by which names and titles are grouped. It is NFKC with case folding, which also drops
 * what is invisible; with one kind of quote or apostrophe, of dash and of space; and with no run of spaces.
 * It may be many times longer than `text`. Broken UTF-8 is left as it is. Some of these are stored, so a
 * change here must raise DERIVED_VERSION. */
char *text_fold(const char *text);

/* The same without accents. */
char *text_fold_for_search(const char *text);
