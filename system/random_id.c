#include "system/random_id.h"

#include <sodium.h>
#include <string.h>

/* Without punctuation, an id is never taken for a flag and a double click selects all of it. */
void random_id(char out[ID_SIZE])
{
    do {
        unsigned char bytes[12];
        randombytes_buf(bytes, sizeof bytes);
        sodium_bin2base64(out, ID_SIZE, bytes, sizeof bytes, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    } while (strpbrk(out, "-_"));
}
