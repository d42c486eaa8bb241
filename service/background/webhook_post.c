#include "service/background/webhook_post.h"

#include "system/clock.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum { SHORTEST_SECRET = 16 };

const char *flag_webhook_secret(const Flag *flag, const char *text)
{
    static const char prefix[] = "whsec_";
    WebhookSettings *settings = flag->target;
    if (g_str_has_prefix(text, prefix))
        text += strlen(prefix);
    bool ok = sodium_base642bin(settings->secret, sizeof settings->secret, text, strlen(text), "\r\n ",
                                &settings->secret_size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    return ok && settings->secret_size >= SHORTEST_SECRET
               ? NULL
               : "whsec_ and then 16 to 128 bytes in base64; `openssl rand -base64 32` makes them";
}

const char *flag_webhook_events(const Flag *flag, const char *text)
{
    g_auto(GStrv) names = g_strsplit_set(text, ", ", -1);
    for (char **name = names; *name; name++) {
        int type = text_find_word(WEBHOOK_NAMES, *name);
        if (type != NONE)
            *(unsigned *)flag->target |= 1U << type;
        else if (**name)
            return "any of game.declined, game.seat_left, game.stand_in and game.message, separated by "
                   "commas";
    }
    return NULL;
}

static void add_header(WebhookPost *post, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat(name, ": ", value, NULL);
    post->headers = allocated(curl_slist_append(post->headers, line));
}

static void sign(WebhookPost *post, const WebhookSettings *settings)
{
    g_autofree char *timestamp = g_strdup_printf("%" PRId64, wall_clock() / SECOND);
    g_autofree char *content = g_strjoin(".", post->webhook.id, timestamp, post->webhook.body, NULL);
    uint8_t mac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, settings->secret, settings->secret_size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)content, strlen(content));
    crypto_auth_hmacsha256_final(&state, mac);
    g_autofree char *encoded = g_base64_encode(mac, sizeof mac);
    g_autofree char *signature = g_strconcat("v1,", encoded, NULL);
    add_header(post, "webhook-id", post->webhook.id);
    add_header(post, "webhook-timestamp", timestamp);
    add_header(post, "webhook-signature", signature);
}

static size_t discard(G_GNUC_UNUSED const char *bytes, size_t size, size_t count, G_GNUC_UNUSED void *context)
{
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
