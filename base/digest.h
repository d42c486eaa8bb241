/* Hashes, keys and secrets of 32 bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DIGEST_BYTES = 32, DIGEST_HEX_SIZE = 2 * DIGEST_BYTES + 1 };

/* All zero stands for null. */
typedef struct {
    bool present;
    uint8_t bytes[DIGEST_BYTES];
} Digest;

/* Lower-case hex, or "" for null. */
void digest_to_hex(const Digest *digest, char hex[DIGEST_HEX_SIZE]);
bool digest_from_hex(const char *hex, Digest *digest);
