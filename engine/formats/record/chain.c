#include "engine/formats/record/chain.h"

#include "engine/formats/record/event_json.h"

#include <sodium.h>

Digest chain_hash(const Digest *previous, const Event *event)
{
    char hex[DIGEST_HEX_SIZE];
    digest_to_hex(previous, hex);
    Buffer text = {0};
    buffer_add_text(&text, hex);
    json_write(event_to_json(event, FORM_HASHED), &text);
    Digest hash = {.present = true};
    crypto_hash_sha256(hash.bytes, (const uint8_t *)text.bytes, text.size);
    buffer_free(&text);
    return hash;
}
