#include "engine/formats/record/chain.h"

#include "engine/formats/record/event_json.h"

#include <sodium.h>

Digest chain_hash(const Digest *previous, const Event *event)
{
    char hex[DIGEST_HEX_SIZE];
    digest_to_hex(previous, hex);
    g_autoptr(GString) text = g_string_new(hex);
    json_write(event_to_json(event, FORM_HASHED), text);
    Digest hash = {.present = true};
    crypto_hash_sha256(hash.bytes, (const uint8_t *)text->str, text->len);
    return hash;
}
