#include "service/background/webhook_post.h"

#include "base/memory.h"
#include "system/clock.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum { SHORTEST_SECRET = 16 };

const char *flag_webhook_secret(const Flag *flag, const char *text)
{
    static const char prefix[] = "whsec_";
    WebhookSettings *settings = flag->target;
    if (strncmp(text, prefix, strlen(prefix)) == 0)
        text += strlen(prefix);
    bool sound = sodium_base642bin(settings->secret, sizeof settings->secret, text, strlen(text), "\r\n ",
                                   &settings->secret_size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    return sound && settings->secret_size >= SHORTEST_SECRET
               ? NULL
               : "whsec_ and then 16 to 128 bytes in base64; `openssl rand -base64 32` makes them";
}

const char *flag_webhook_events(const Flag *flag, const char *text)
{
    static const char separators[] = ", ";
    unsigned *types = flag->target;
    while (*(text += strspn(text, separators))) {
        char name[ID_SIZE];
        size_t length = strcspn(text, separators);
        text_copy(name, length < ID_SIZE ? length + 1 : ID_SIZE, text);
        int type = text_find_word(WEBHOOK_NAMES, name);
        if (type == NONE)
            return "any of game.declined, game.seat_left, game.stand_in and game.message, separated by "
                   "commas";
        *types |= 1U << type;
        text += length;
    }
    return NULL;
}

static void add_header(WebhookPost *post, const char *name, const char *value)
{
    g_autoptr(GString) line = g_string_new("");
    g_string_append_printf(line, "%s: %s", name, value);
    post->headers = allocated(curl_slist_append(post->headers, line->str));
}

static void sign(WebhookPost *post, const WebhookSettings *settings)
{
    char timestamp[24];
    snprintf(timestamp, sizeof timestamp, "%" PRId64, wall_clock() / SECOND);
    g_autoptr(GString) content = g_string_new("");
    g_string_append_printf(content, "%s.%s.%s", post->webhook.id, timestamp, post->webhook.body);
    uint8_t mac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, settings->secret, settings->secret_size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)content->str, content->len);
    crypto_auth_hmacsha256_final(&state, mac);
    char signature[64] = "v1,";
    sodium_bin2base64(signature + strlen("v1,"), sizeof signature - strlen("v1,"), mac, sizeof mac,
                      sodium_base64_VARIANT_ORIGINAL);
    add_header(post, "webhook-id", post->webhook.id);
    add_header(post, "webhook-timestamp", timestamp);
    add_header(post, "webhook-signature", signature);
}

static size_t discard(const char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes, (void)context;
    return size * count;
}

/* libcurl follows no redirect unless told to. It goes to the URL itself, whatever proxy the
 * environment names. */
void webhook_post_begin(WebhookPost *post, const WebhookSettings *settings)
{
    add_header(post, "Content-Type", "application/json");
    sign(post, settings);
    CURL *transfer = post->transfer = allocated(curl_easy_init());
    curl_easy_setopt(transfer, CURLOPT_URL, settings->url);
    curl_easy_setopt(transfer, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "tablas/" TABLAS_VERSION);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, post->headers);
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, post->webhook.body);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, (long)settings->timeout_seconds);
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(transfer, CURLOPT_PRIVATE, post);
}

void webhook_post_end(WebhookPost *post)
{
    curl_easy_cleanup(post->transfer);
    curl_slist_free_all(post->headers);
    post->transfer = NULL;
    post->headers = NULL;
}
