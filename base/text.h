/* What people type, and the plain ASCII that stands for it in the log. */
#pragma once

#include "base/buffer.h"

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
bool text_is_utf8(const char *bytes, size_t size);

/* Appends `bytes`, in the given iconv encoding, as UTF-8. False if they are not in it. */
bool text_to_utf8(const char *encoding, const char *bytes, size_t size, Buffer *out);

typedef enum { TEXT_OK, TEXT_EMPTY, TEXT_TOO_LONG, TEXT_HAS_CONTROL } TextVerdict;

/* Trims UTF-8 `text` into `out`, which holds 4 * `most` + 1 bytes. Characters are code points.
 * A text with no visible character is empty. With `multiline`, line breaks and tabs do not count as control
 * characters. */
TextVerdict text_trim(const char *text, int most, bool multiline, char *out);

/* Makes any bytes safe to show: at most `most` characters, with each control character or byte of
 * broken UTF-8 replaced by '?'. `out` holds 4 * `most` + 1 bytes. */
void text_printable(const char *text, int most, char *out);

/* Appends the form by which texts are searched and grouped: NFKC with case folding, which also drops what is
 * invisible. It may be many times longer than `text`. Broken UTF-8 is left as it is. */
void text_fold(const char *text, Buffer *out);
