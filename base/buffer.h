/* A growing run of bytes. Start from {0}. */
#pragma once

#include <stddef.h>

/* Once anything has been added, even nothing, `bytes` ends in a NUL that `size` does not count. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_free(Buffer *buffer);
