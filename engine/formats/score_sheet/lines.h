/* A score sheet's lines, and the words in them, however they were typed. */
#pragma once

#include "base/fault.h"
#include "base/text.h"

/* A place in a plain spelling: lower case, without accents, and with one kind of space, dash and slash. */
typedef const char *Cursor;

/* Start from {text, end}. */
typedef struct {
    const char *next, *end;
    int number;    /* of the line last read, from 1 */
    char *written; /* that line as UTF-8 */
    char *plain;
} Lines;

/* Reads the next line that has anything on it. False at the end, or with a fault if the line is no text. */
bool lines_next(Lines *lines, Fault *fault);
void lines_free(Lines *lines);

/* The plain spelling of UTF-8 `text`, for g_free. */
char *plain_spelling(const char *text);

/* The place in `written` that is `at` in `plain`. */
const char *lines_as_written(const Lines *lines, Cursor at);

/* Each of these passes over spaces, and then over what it names, if that is there. */
bool take_mark(Cursor *at, const char *any_of);
bool take_number(Cursor *at, int *number);

/* Whole words, with anything between them. `words` is ASCII of either case, or in plain spelling. */
bool take_words(Cursor *at, const char *words);

/* The first of several such phrases that fits, as in "passed to|passes to". */
bool take_any(Cursor *at, const char *phrases);

/* Passes over spaces and punctuation, and says whether anything is left. A # begins a remark. */
bool has_more(Cursor *at);

/* Both fail with FAULT_INVALID_SHEET. The second quotes what stands at `at`, and says what was `expected`. */
bool refuse_sheet(Fault *fault, Message message);
bool refuse_words(Cursor at, Message expected, Fault *fault);
