#include "service/commands/commands.h"

#include "api/api.h"
#include "api/logging.h"
#include "engine/base/memory.h"
#include "service/background/chores.h"
#include "service/listener.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *database;
    ListenAddress listen;
    ApiSettings api;
    WebhookSettings webhooks;
    int outbox_limit;
} Settings;

static const char *flag_proxies(const Flag *flag, const char *text)
{
    return proxies_parse(text, flag->target) ? NULL : "up to 16 IP addresses, separated by commas";
}

static void read_settings(int argc, char **argv, Settings *settings)
{
    static const Usage usage = {
        "[--db FILE] [--listen HOST:PORT] [FLAGS]",
        "Serves the API and the web client until SIGTERM or SIGINT, logging to standard error.",
        .from_environment = true,
    };
    *settings = (Settings){
        .database = "tablas.db",
        .listen = {"127.0.0.1", 8080},
        .api = {.idle_seconds = 30, .heartbeat_seconds = 15, .max_waiters = 15000},
        .webhooks = {.timeout_seconds = 10, .retry_seconds = 5},
        .outbox_limit = 100000,
    };
    ApiSettings *api = &settings->api;
    WebhookSettings *webhooks = &settings->webhooks;
    const Flag flags[] = {
        {"db", "FILE", "the database, created if need be (tablas.db)", flag_text, &settings->database},
        {"listen", "HOST:PORT", "where to listen; port 0 picks one (127.0.0.1:8080)", flag_listen_address,
         &settings->listen},
        {"no-rate-limit", NULL, "turn the rate limits off", flag_switch, &api->no_rate_limit},
        {"quiet", NULL, "do not log each request", flag_switch, &api->quiet},
        {"trusted-proxy", "IP[,IP]", "believe X-Forwarded-For from these", flag_proxies, &api->proxies},
        {"idle-seconds", "N", "close a connection silent for this long (30)", flag_int, &api->idle_seconds, 1,
         3600},
        {"heartbeat-seconds", "N", "between heartbeats on a stream (15)", flag_int, &api->heartbeat_seconds,
         1, 3600},
        {"max-waiters", "N", "streams and long polls at once (15000)", flag_int, &api->max_waiters, 1,
         1000000},
        {"webhook-url", "URL", "send notifications here", flag_webhook_url, &webhooks->url},
        {"webhook-secret", "SECRET", "sign them with this: whsec_ and then base64", flag_webhook_secret,
         webhooks},
        {"webhook-timeout-seconds", "N", "for one attempt (10)", flag_int, &webhooks->timeout_seconds, 1,
         300},
        {"webhook-retry-seconds", "N", "the first pause, which then doubles (5)", flag_int,
         &webhooks->retry_seconds, 1, 3600},
        {"webhook-outbox", "N", "keep this many undelivered (100000)", flag_int, &settings->outbox_limit, 1,
         10000000},
        {0},
    };
    cli_parse(argc, argv, &usage, flags);
    if (webhooks->url && !webhooks->secret_size)
        cli_misuse(argv[0], "--webhook-url needs --webhook-secret, or TABLAS_WEBHOOK_SECRET.");
}

static void announce_and_wait(const ListenAddress *address, const sigset_t *stop_signals)
{
    bool ipv6 = strchr(address->host, ':');
    printf("Tablas is serving http://%s%s%s:%d\n", ipv6 ? "[" : "", address->host, ipv6 ? "]" : "",
           address->port);
    fflush(stdout);
    int received;
    sigwait(stop_signals, &received);
    logging_say("info", "stopping", "Finishing the requests in flight.");
}

static bool run(Store *store, int listener, Settings *settings, const sigset_t *stop_signals, Fault *fault)
{
    const Chore *const chores[] = {&CLOCK_CHORE, &BOTS_CHORE, &UPKEEP_CHORE, &WEBHOOKS_CHORE};
    int wanted = COUNT_OF(chores) - !settings->webhooks.url, running = 0;
    Background *threads[COUNT_OF(chores)];
    while (running < wanted &&
           (threads[running] = background_start(chores[running], store, &settings->webhooks, fault)))
        running++;
    Api *api = running == wanted ? api_start(store, listener, &settings->api, fault) : NULL;
    if (api)
        announce_and_wait(&settings->listen, stop_signals);
    /* The clock stops first: nobody may lose on time while the door is closing. */
    for (int i = 0; i < running; i++)
        background_stop(threads[i]);
    if (api)
        api_stop(api);
    return api != NULL;
}

int serve_command(int argc, char **argv)
{
    Settings settings;
    read_settings(argc, argv, &settings);
    /* Blocked before any thread starts, so that only sigwait receives them. */
    sigset_t stop_signals;
    sigemptyset(&stop_signals);
    sigaddset(&stop_signals, SIGTERM);
    sigaddset(&stop_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &stop_signals, NULL);
    signal(SIGPIPE, SIG_IGN);

    Fault fault = {0};
    int listener = listener_open(&settings.listen, &fault);
    Store *store = listener < 0 ? NULL
                                : store_open(settings.database,
                                             settings.webhooks.url ? settings.outbox_limit : 0, &fault);
    if (!store)
        return cli_fail("%s", fault.detail);
    bool served = run(store, listener, &settings, &stop_signals, &fault);
    store_close(store);
    return served ? EXIT_SUCCESS : cli_fail("%s", fault.detail);
}
