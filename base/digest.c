#include "base/digest.h"

#include <sodium.h>
#include <string.h>

void digest_to_hex(const Digest *digest, char hex[DIGEST_HEX_SIZE])
{
    sodium_bin2hex(hex, DIGEST_HEX_SIZE, digest->bytes, digest->present ? DIGEST_BYTES : 0);
}

bool digest_from_hex(const char *hex, Digest *digest)
{
    size_t digits = strspn(hex, "0123456789abcdef");
    digest->present = digits == DIGEST_HEX_SIZE - 1 && !hex[digits] &&
                      sodium_hex2bin(digest->bytes, DIGEST_BYTES, hex, digits, NULL, NULL, NULL) == 0;
    return digest->present;
}
