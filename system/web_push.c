#include "system/web_push.h"

#include "base/json.h"

#include <assert.h>
#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/param_build.h>
#include <sodium.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BIGNUM, BN_clear_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ECDSA_SIG, ECDSA_SIG_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_CIPHER_CTX, EVP_CIPHER_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY_CTX, EVP_PKEY_CTX_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OSSL_PARAM, OSSL_PARAM_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OSSL_PARAM_BLD, OSSL_PARAM_BLD_free)

enum { SECRET_BYTES = 32, AES_KEY_BYTES = 16, NONCE_BYTES = 12, TAG_BYTES = 16, RECORD_SIZE = 4096 };

char *base64url(const void *bytes, size_t size)
{
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    char *text = g_strnfill(room, '\0');
    sodium_bin2base64(text, room, bytes, size, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return text;
}

PushKey push_key_new(void)
{
    PushKey key;
    g_autoptr(EVP_PKEY) pair = allocated(EVP_EC_gen("P-256"));
    g_autoptr(BIGNUM) scalar = NULL;
    bool ok = EVP_PKEY_get_bn_param(pair, OSSL_PKEY_PARAM_PRIV_KEY, &scalar) &&
              BN_bn2binpad(scalar, key.private_key, PUSH_PRIVATE_BYTES) > 0 &&
              EVP_PKEY_get_octet_string_param(pair, OSSL_PKEY_PARAM_PUB_KEY, key.public_key,
                                              PUSH_PUBLIC_BYTES, NULL);
    assert(ok);
    return key;
}

/* `private_key` may be null. OpenSSL refuses a point that is not on the curve. */
static EVP_PKEY *load_key(const uint8_t *public_key, const uint8_t *private_key)
{
    g_autoptr(OSSL_PARAM_BLD) builder = allocated(OSSL_PARAM_BLD_new());
    g_autoptr(BIGNUM) scalar = private_key ? BN_bin2bn(private_key, PUSH_PRIVATE_BYTES, NULL) : NULL;
    OSSL_PARAM_BLD_push_utf8_string(builder, OSSL_PKEY_PARAM_GROUP_NAME, "P-256", 0);
    OSSL_PARAM_BLD_push_octet_string(builder, OSSL_PKEY_PARAM_PUB_KEY, public_key, PUSH_PUBLIC_BYTES);
    if (scalar)
        OSSL_PARAM_BLD_push_BN(builder, OSSL_PKEY_PARAM_PRIV_KEY, scalar);
    g_autoptr(OSSL_PARAM) parameters = allocated(OSSL_PARAM_BLD_to_param(builder));
    g_autoptr(EVP_PKEY_CTX) context = allocated(EVP_PKEY_CTX_new_from_name(NULL, "EC", NULL));
    EVP_PKEY *key = NULL;
    if (EVP_PKEY_fromdata_init(context) > 0)
        EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, parameters);
    return key;
}

bool push_is_on_curve(const uint8_t public_key[PUSH_PUBLIC_BYTES])
{
    g_autoptr(EVP_PKEY) key = load_key(public_key, NULL);
    return key && public_key[0] == POINT_CONVERSION_UNCOMPRESSED;
}

/* Every point on P-256 has the right order, so OpenSSL's costly second check of the peer is left out. */
static bool agree(const PushKey *own, const uint8_t *peer_key, uint8_t secret[SECRET_BYTES])
{
    g_autoptr(EVP_PKEY) pair = load_key(own->public_key, own->private_key);
    g_autoptr(EVP_PKEY) peer = load_key(peer_key, NULL);
    g_autoptr(EVP_PKEY_CTX) context = pair && peer ? EVP_PKEY_CTX_new(pair, NULL) : NULL;
    return context && EVP_PKEY_derive_init(context) > 0 &&
           EVP_PKEY_derive_set_peer_ex(context, peer, 0) > 0 &&
           EVP_PKEY_derive(context, secret, &(size_t){SECRET_BYTES}) > 0;
}

/* Each salt here has 16 bytes. */
static bool hkdf(const uint8_t secret[SECRET_BYTES], const uint8_t *salt, const void *info, size_t info_size,
                 uint8_t *out, size_t size)
{
    g_autoptr(EVP_PKEY_CTX) context = allocated(EVP_PKEY_CTX_new_from_name(NULL, "HKDF", NULL));
    return EVP_PKEY_derive_init(context) > 0 && EVP_PKEY_CTX_set_hkdf_md(context, EVP_sha256()) > 0 &&
           EVP_PKEY_CTX_set1_hkdf_key(context, secret, SECRET_BYTES) > 0 &&
           EVP_PKEY_CTX_set1_hkdf_salt(context, salt, PUSH_SALT_BYTES) > 0 &&
           EVP_PKEY_CTX_add1_hkdf_info(context, info, (int)info_size) > 0 &&
           EVP_PKEY_derive(context, out, &size) > 0;
}

/* The one record, whose text ends with a 2 to say that it is the last. */
static bool append_record(const char *text, const uint8_t *key, const uint8_t *nonce, GString *out)
{
    size_t start = out->len;
    g_string_append_printf(out, "%s\x02", text);
    int size = (int)(out->len - start), written = 0;
    uint8_t *record = (uint8_t *)g_string_set_size(out, out->len + TAG_BYTES)->str + start;
    g_autoptr(EVP_CIPHER_CTX) cipher = allocated(EVP_CIPHER_CTX_new());
    return EVP_EncryptInit(cipher, EVP_aes_128_gcm(), key, nonce) &&
           EVP_EncryptUpdate(cipher, record, &written, record, size) &&
           EVP_EncryptFinal(cipher, record + size, &written) &&
           EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_GCM_GET_TAG, TAG_BYTES, record + size) > 0;
}

/* Each label is taken with its NUL. */
bool push_encrypt(const char *text, const BrowserKeys *browser, const PushKey *key,
                  const uint8_t salt[PUSH_SALT_BYTES], GString *out)
{
    static const char keys_label[] = "WebPush: info", key_label[] = "Content-Encoding: aes128gcm",
                      nonce_label[] = "Content-Encoding: nonce";
    g_autoptr(GString) info = g_string_new_len(keys_label, sizeof keys_label);
    g_string_append_len(info, (const char *)browser->public_key, PUSH_PUBLIC_BYTES);
    g_string_append_len(info, (const char *)key->public_key, PUSH_PUBLIC_BYTES);

    uint32_t record_size = GUINT32_TO_BE(RECORD_SIZE);
    g_string_append_len(out, (const char *)salt, PUSH_SALT_BYTES);
    g_string_append_len(out, (const char *)&record_size, sizeof record_size);
    g_string_append_c(out, PUSH_PUBLIC_BYTES);
    g_string_append_len(out, (const char *)key->public_key, PUSH_PUBLIC_BYTES);

    uint8_t shared[SECRET_BYTES], secret[SECRET_BYTES], aes_key[AES_KEY_BYTES], nonce[NONCE_BYTES];
    return agree(key, browser->public_key, shared) &&
           hkdf(shared, browser->auth, info->str, info->len, secret, sizeof secret) &&
           hkdf(secret, salt, key_label, sizeof key_label, aes_key, sizeof aes_key) &&
           hkdf(secret, salt, nonce_label, sizeof nonce_label, nonce, sizeof nonce) &&
           append_record(text, aes_key, nonce, out);
}

/* OpenSSL signs in DER, and a JWT wants the bare r and s. */
static char *sign_es256(const PushKey *key, const char *text)
{
    g_autoptr(EVP_PKEY) pair = load_key(key->public_key, key->private_key);
    g_autoptr(EVP_MD_CTX) context = allocated(EVP_MD_CTX_new());
    uint8_t der[80], bare[2 * PUSH_PRIVATE_BYTES];
    size_t size = sizeof der;
    if (!pair || EVP_DigestSignInit(context, NULL, EVP_sha256(), NULL, pair) <= 0 ||
        EVP_DigestSign(context, der, &size, (const uint8_t *)text, strlen(text)) <= 0)
        return NULL;
    g_autoptr(ECDSA_SIG) signature = allocated(d2i_ECDSA_SIG(NULL, &(const uint8_t *){der}, (long)size));
    BN_bn2binpad(ECDSA_SIG_get0_r(signature), bare, PUSH_PRIVATE_BYTES);
    BN_bn2binpad(ECDSA_SIG_get0_s(signature), bare + PUSH_PRIVATE_BYTES, PUSH_PRIVATE_BYTES);
    return base64url(bare, sizeof bare);
}

char *push_authorization(const PushKey *key, const char *origin, const char *contact, Millis expires_at)
{
    static const char algorithm[] = "{\"typ\":\"JWT\",\"alg\":\"ES256\"}";
    cJSON *json = json_object();
    json_put(json, "aud", json_word(origin));
    json_put(json, "exp", json_int(expires_at / SECOND));
    json_put(json, "sub", json_word(contact));
    g_autofree char *claims = json_to_text(json);
    g_autofree char *head = base64url(algorithm, strlen(algorithm)),
                    *body = base64url(claims, strlen(claims));
    g_autofree char *content = g_strconcat(head, ".", body, NULL), *signature = sign_es256(key, content);
    g_autofree char *public_key = base64url(key->public_key, PUSH_PUBLIC_BYTES);
    return signature ? g_strconcat("vapid t=", content, ".", signature, ", k=", public_key, NULL) : NULL;
}
