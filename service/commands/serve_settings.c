#include "service/commands/serve_settings.h"

#include "service/admin/client.h"

#include <string.h>

enum { A_DAY = 24 * 3600, SHORTEST_ADMIN_TOKEN = 16, LONGEST_ADMIN_TOKEN = 1024 };

/* It has to pass through a header unchanged. */
const char *flag_admin_token(const Flag *flag, const char *text)
{
    size_t length = strlen(text);
    bool ok = length >= SHORTEST_ADMIN_TOKEN && length <= LONGEST_ADMIN_TOKEN && text[0] != ' ' &&
              text[length - 1] != ' ';
    for (const char *c = text; *c; c++)
        ok &= *c >= ' ' && *c <= '~';
    *(const char **)flag->target = text;
    return ok ? NULL
              : "at least 16 characters of ASCII, on one line; `openssl rand -hex 32` makes a good one";
}

/* What people type is trimmed before it is compared, so a code with spaces round it could never be given. */
static const char *flag_signup_code(const Flag *flag, const char *text)
{
    char trimmed[4 * LONGEST_SIGNUP_CODE + 1];
    *(const char **)flag->target = text;
    return text_trim(text, LONGEST_SIGNUP_CODE, false, trimmed) == TEXT_OK && strcmp(trimmed, text) == 0
               ? NULL
               : "1 to 200 characters on one line, with no spaces round them";
}

static const char *flag_proxies(const Flag *flag, const char *text)
{
    return proxies_parse(text, flag->target) ? NULL : "up to 16 IP addresses, separated by commas";
}

static const char *flag_origins(const Flag *flag, const char *text)
{
    g_strfreev(*(char ***)flag->target);
    char **origins = *(char ***)flag->target = g_strsplit(text, ",", -1);
    for (char **origin = origins; *origin; origin++) {
        if (g_str_has_suffix(g_strstrip(*origin), "/"))
            *strrchr(*origin, '/') = '\0';
        if (!g_regex_match_simple("^https?://[^/?#@ ]+$", *origin, 0, 0))
            return "origins such as https://push.example.org, separated by commas";
    }
    return NULL;
}

static const char *flag_smtp_url(const Flag *flag, const char *text)
{
    *(const char **)flag->target = text;
    return g_regex_match_simple("^smtps?://([^@/?# ]+@)?[^@/?# ]+(/[^@ ]*)?$", text, 0, 0)
               ? NULL
               : "smtp:// or smtps://, then USER:PASSWORD@HOST:PORT; write @ within a user or password as "
                 "%40";
}

static const char *flag_email(const Flag *flag, const char *text)
{
    return email_parse(text, flag->target) ? NULL : "a plain address, such as tablas@example.org";
}

void serve_settings_read(int argc, char **argv, ServeSettings *settings)
{
    static const Usage usage = {
        "[--db FILE] [--listen HOST:PORT] [FLAGS]",
        "Serves the API and the web client until SIGTERM or SIGINT, logging to standard error.",
        .from_environment = true,
    };
    *settings = (ServeSettings){
        .database = "tablas.db",
        .listen = {"127.0.0.1", 8080},
        .api = {.idle_seconds = 30,
                .heartbeat_seconds = 15,
                .max_waiters = 15000,
                .max_waiters_per_address = 3000,
                .work_seconds_per_address = 900},
        .delivery = {.timeout_seconds = 10, .retry_seconds = 5},
        .store = {.outbox_limit = 100000,
                  .push_seconds = 20,
                  .email_seconds = 900,
                  .absent_seconds = 14 * A_DAY,
                  .waiting_seconds = 14 * A_DAY,
                  .megabytes_per_address = 50},
    };
    ApiSettings *api = &settings->api;
    DeliverySettings *delivery = &settings->delivery;
    const Flag flags[] = {
        {"db", "FILE", "the database, created if need be (tablas.db)", flag_text, &settings->database},
        {"listen", "HOST:PORT", "where to listen; port 0 picks one (127.0.0.1:8080)", flag_listen_address,
         &settings->listen},
        {"no-rate-limit", NULL, "turn off the rate limits, and the caps by address", flag_switch,
         &api->no_rate_limit},
        {"quiet", NULL, "do not log each request", flag_switch, &api->quiet},
        {"signup-code", "CODE", "register only those who give this", flag_signup_code, &api->signup_code,
         .secret = true},
        {"private", NULL, "show nothing without a token; needs --signup-code", flag_switch, &api->is_private},
        {"admin-token", "TOKEN", "turn on the operator's routes, for `tablas admin`", flag_admin_token,
         &api->admin_token, .secret = true},
        {"trusted-proxy", "IP[,IP]", "believe X-Forwarded-For from these", flag_proxies, &api->proxies},
        {"idle-seconds", "N", "close a connection silent for this long (30)", flag_int, &api->idle_seconds, 1,
         3600},
        {"heartbeat-seconds", "N", "between heartbeats on a stream (15)", flag_int, &api->heartbeat_seconds,
         1, 3600},
        {"max-waiters", "N", "streams and long polls at once (15000)", flag_int, &api->max_waiters, 1,
         1000000},
        {"max-waiters-per-address", "N", "the same for one address (3000)", flag_int,
         &api->max_waiters_per_address, 1, 1000000},
        {"megabytes-per-address", "N", "a day, stored without playing: imports, bots' games (50)", flag_int,
         &settings->store.megabytes_per_address, 1, 1000000},
        {"work-seconds-per-address", "N", "of processor time an hour, in each pool of workers (900)",
         flag_int, &api->work_seconds_per_address, 1, 1000000},
        {"absent-seconds", "N", "with no clock, a silent seat may be claimed after this (14 days)", flag_int,
         &settings->store.absent_seconds, 1, 3650 * A_DAY},
        {"waiting-seconds", "N", "a quiet table leaves the open list after this (14 days)", flag_int,
         &settings->store.waiting_seconds, 1, 3650 * A_DAY},
        {"litestream-socket", "PATH", "have the Litestream at this socket copy each second of changes",
         flag_text, &settings->litestream},
        {"url", "URL", "the server's public address, for the links in notices", flag_server_url,
         &delivery->url},
        {"push-seconds", "N", "a push waits this long, in case the player is looking (20)", flag_int,
         &settings->store.push_seconds, 0, A_DAY},
        {"push-origins", "URL[,URL]", "push services to allow beside the browser makers'", flag_origins,
         &api->push_origins},
        {"email-seconds", "N", "an e-mail waits this long (900)", flag_int, &settings->store.email_seconds, 0,
         A_DAY},
        {"smtp-url", "URL", "send e-mail through this; needs --url and --mail-from", flag_smtp_url,
         &delivery->smtp_url, .secret = true},
        {"smtp-ca", "FILE", "trust this certificate authority for it, not the system's", flag_text,
         &delivery->smtp_ca},
        {"mail-from", "ADDRESS", "the sender of that e-mail", flag_email, delivery->mail_from},
        {"webhook-url", "URL", "send notifications here", flag_url, &delivery->webhook_url, .secret = true},
        {"webhook-secret", "SECRET", "sign them with this: whsec_ and then base64", flag_webhook_secret,
         delivery, .secret = true},
        {"webhook-events", "TYPE[,TYPE]",
         "also send game.declined, game.seat_left, game.stand_in, game.message", flag_webhook_events,
         &settings->store.webhook_types},
        {"webhook-timeout-seconds", "N", "for one attempt, at a push or an e-mail too (10)", flag_int,
         &delivery->timeout_seconds, 1, 300},
        {"webhook-retry-seconds", "N", "the first pause, which then doubles (5)", flag_int,
         &delivery->retry_seconds, 1, 3600},
        {"webhook-outbox", "N", "keep this many undelivered (100000)", flag_int,
         &settings->store.outbox_limit, 1, 10000000},
        {0},
    };
    cli_parse(argc, argv, &usage, flags);
    if (delivery->webhook_url && !delivery->webhook_secret_size)
        cli_misuse(argv[0], "--webhook-url needs --webhook-secret, or TABLAS_WEBHOOK_SECRET.");
    if (delivery->smtp_url && !(delivery->url && *delivery->mail_from))
        cli_misuse(argv[0], "--smtp-url needs --mail-from, and --url for the links in its messages.");
    settings->store.sends_email = delivery->smtp_url;
    api->url = delivery->url;
    delivery->push_origins = api->push_origins;
    if (api->is_private && !api->signup_code)
        cli_misuse(argv[0], "--private needs --signup-code, or anybody could register and see everything.");
    if (api->admin_token && api->signup_code && strcmp(api->admin_token, api->signup_code) == 0)
        cli_misuse(argv[0], "--admin-token must differ from --signup-code, which every player knows.");
    if (api->no_rate_limit)
        settings->store.megabytes_per_address = 0;
    if (!delivery->webhook_url)
        settings->store.outbox_limit = 0;
}
