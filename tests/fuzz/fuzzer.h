/* What libFuzzer calls and offers, for which it has no C header. */
#pragma once

#include "base/text.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* Ends the run as a crash does, so that libFuzzer keeps the input. */
#define REQUIRE(condition, detail)                                                      \
    do {                                                                                \
        if (!(condition)) {                                                             \
            fprintf(stderr, "%s:%d: %s: %s\n", __FILE__, __LINE__, #condition, detail); \
            abort();                                                                    \
        }                                                                               \
    } while (0)

static inline void require_printable(const char *text)
{
    REQUIRE(g_utf8_validate(text, -1, NULL), text);
    for (const char *at = text; *at; at++)
        REQUIRE((unsigned char)*at >= ' ' || *at == '\n', text);
}
