/* The cryptography of Web Push, by OpenSSL: encryption (RFC 8291) and VAPID (RFC 8292). */
#pragma once

#include "base/timestamp.h"

#include <glib.h>

enum { PUSH_PRIVATE_BYTES = 32, PUSH_PUBLIC_BYTES = 65, PUSH_AUTH_BYTES = 16, PUSH_SALT_BYTES = 16 };

/* A key pair on P-256. The public key is an uncompressed point. */
typedef struct {
    uint8_t private_key[PUSH_PRIVATE_BYTES], public_key[PUSH_PUBLIC_BYTES];
} PushKey;

/* What a browser gives with its endpoint. */
typedef struct {
    uint8_t public_key[PUSH_PUBLIC_BYTES], auth[PUSH_AUTH_BYTES];
} BrowserKeys;

PushKey push_key_new(void);
bool push_is_on_curve(const uint8_t public_key[PUSH_PUBLIC_BYTES]);

/* Appends the body of a push. `key` and `salt` must be new for each. False if a key is not valid. */
bool push_encrypt(const char *text, const BrowserKeys *browser, const PushKey *key,
                  const uint8_t salt[PUSH_SALT_BYTES], GString *out);

/* For g_free: the Authorization header's value for the endpoints at `origin`. Null if the key is not valid.
 */
char *push_authorization(const PushKey *key, const char *origin, const char *contact, Millis expires_at);

/* For g_free: base64url without padding, in which Web Push writes all its bytes. */
char *base64url(const void *bytes, size_t size);
