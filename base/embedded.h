/* Files compiled into the program by cmake/embed.cmake. */
#pragma once

#include <stddef.h>

/* An array of these ends with a null name. A NUL, not counted in `size`, follows the bytes. */
typedef struct {
    const char *name;
    const char *bytes;
    size_t size;
} EmbeddedFile;
