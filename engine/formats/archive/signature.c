#include "engine/formats/archive/signature.h"

#include "base/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(crypto_sign_ed25519_BYTES == SIGNATURE_BYTES, "a signature fits");
_Static_assert(crypto_sign_ed25519_SEEDBYTES == DIGEST_BYTES, "a private key is kept as a digest");
_Static_assert(crypto_sign_ed25519_PUBLICKEYBYTES == DIGEST_BYTES, "a public key is kept as a digest");

/* RFC 8785 orders keys by their UTF-16. That is the order of their UTF-8, except that U+E000 to U+FFFF, which
 * begin with these two bytes, come after the characters that need surrogates. */
static int utf16_rank(unsigned char byte)
{
    return byte == 0xEE || byte == 0xEF ? byte + 0x100 : byte;
}

static int compare_keys(const void *one, const void *other)
{
    const char *a = (*(cJSON *const *)one)->string, *b = (*(cJSON *const *)other)->string;
    while (*a && *a == *b)
        a++, b++;
    return utf16_rank((unsigned char)*a) - utf16_rank((unsigned char)*b);
}

/* cJSON escapes just what RFC 8785 does, and in the same way, so only the order is left to mend. */
static void sort_keys(cJSON *json)
{
    for (cJSON *child = json->child; child; child = child->next)
        sort_keys(child);
    if (!cJSON_IsObject(json) || !json->child)
        return;
    size_t count = (size_t)cJSON_GetArraySize(json);
    g_autofree cJSON **members = g_new(cJSON *, count);
    for (size_t i = 0; i < count; i++)
        members[i] = cJSON_DetachItemViaPointer(json, json->child);
    qsort(members, count, sizeof(cJSON *), compare_keys);
    for (size_t i = 0; i < count; i++)
        json_push(json, members[i]);
}

static cJSON *copy_as_written(const Archive *archive, const char *name)
{
    const cJSON *written = cJSON_GetObjectItemCaseSensitive(archive->as_written, name);
    return written ? allocated(cJSON_Duplicate(written, true)) : json_null();
}

static char *signed_text(const Archive *archive, Labels labels)
{
    bool as_written = labels == LABELS_AS_WRITTEN && archive->as_written;
    Digest head = archive_head(archive);
    cJSON *json = json_object();
    json_put(json, "details",
             as_written ? copy_as_written(archive, "details") : json_details(&archive->details));
    json_put(json, "head", json_digest(&head));
    json_put(json, "names", as_written ? copy_as_written(archive, "names") : archive_names_to_json(archive));
    sort_keys(json);
    return json_to_text(json);
}

static Digest derive_keys(const Digest *private_key, uint8_t expanded[crypto_sign_ed25519_SECRETKEYBYTES])
{
    Digest public_key = {.present = true};
    crypto_sign_ed25519_seed_keypair(public_key.bytes, expanded, private_key->bytes);
    return public_key;
}

Digest signature_public_key(const Digest *private_key)
{
    uint8_t expanded[crypto_sign_ed25519_SECRETKEYBYTES];
    return derive_keys(private_key, expanded);
}

void archive_sign(Archive *archive, const Digest *private_key)
{
    uint8_t expanded[crypto_sign_ed25519_SECRETKEYBYTES];
    archive->signature = (Signature){true, derive_keys(private_key, expanded)};
    g_autofree char *text = signed_text(archive, LABELS_AS_KEPT);
    crypto_sign_ed25519_detached(archive->signature.value, NULL, (const uint8_t *)text, strlen(text),
                                 expanded);
}

bool archive_signature_holds(const Archive *archive, Labels labels)
{
    const Signature *signature = &archive->signature;
    if (!signature->key.present)
        return false;
    g_autofree char *text = signed_text(archive, labels);
    return crypto_sign_ed25519_verify_detached(signature->value, (const uint8_t *)text, strlen(text),
                                               signature->key.bytes) == 0;
}
