/* A file as people save it, read a part at a time as UTF-8. */
#pragma once

#include "base/fault.h"

#include <stdio.h>

enum { INPUT_MAX_KEPT = 256 * 1024 };

/* For text that is all in memory, start from {text, end}. */
typedef struct {
    const char *at, *end; /* the text that is buffered. Consume it by raising `at` */
    const char *kept;     /* if set, text from here on is kept too, until that is more than INPUT_MAX_KEPT */
    size_t end_offset;    /* of `end` in the whole text */
    size_t bytes_read;
    int error; /* the errno that ended it early */

    FILE *file;

    /* Private. */
    const char *encoding;
    GString *undecoded, *text;
} Input;

/* "-" is standard input. A file that cannot be read just ends, and input_require_readable says why. */
void input_open(Input *input, const char *path);

/* The bytes must outlive the input. */
void input_open_memory(Input *input, const char *bytes, size_t size);
void input_close(Input *input);

/* Reads on until `wanted` bytes lie ahead, and says whether they do. In a file, a NUL follows them. */
bool input_has(Input *input, size_t wanted);

/* Passes over blanks, and gives the character that follows, or NUL at the end. */
char input_skip_spaces(Input *input);

/* The same, but consumes nothing. Gives a space if the first INPUT_MAX_KEPT bytes are all blank. */
char input_first(Input *input);

size_t input_offset(const Input *input);

/* Both refuse, with `code`, a file that could not be read or decoded. The second also refuses one that is
 * empty or not plain text. */
bool input_require_readable(const Input *input, FaultCode code, Fault *fault);
bool input_require_text(Input *input, FaultCode code, Fault *fault);

/* The whole text of a small file without the blanks round it, for g_free. Null on failure. */
char *input_read_file(const char *path, Fault *fault);
