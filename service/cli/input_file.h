/* A file named on the command line, where "-" is standard input. */
#pragma once

#include "base/input.h"

#include <stdio.h>

typedef struct {
    const char *name;
    FILE *stream;
    int error; /* the errno of a failure to open or read it */
    Input input;
} InputFile;

/* `file` must stay where it is until it is closed. */
void input_file_open(InputFile *file, const char *path);
void input_file_close(InputFile *file);

/* To its input, a file that cannot be read just ends. */
bool input_file_require_readable(const InputFile *file, Fault *fault);

/* Appends the whole of a small file, in any encoding that an archive may have, without a byte-order mark. */
bool text_file_read(const char *path, Buffer *utf8, Fault *fault);
