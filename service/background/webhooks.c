#include "engine/base/memory.h"
#include "service/background/webhook_post.h"
#include "system/clock.h"
#include "system/logging.h"

#include <stdio.h>
#include <string.h>

enum { AT_ONCE = 16, MOST_ATTEMPTS = 30, POLL_MILLIS = 50, IDLE_MILLIS = 250 };

typedef struct {
    CURLM *multi;
    WebhookPost posts[AT_ONCE];
    int ended_count;
    struct {
        Webhook webhook;
        Millis next;
    } ended[AT_ONCE];
    Millis quiet_until;
} Courier;

static WebhookPost *free_post_for(Courier *courier, const Webhook *webhook)
{
    WebhookPost *free_post = NULL;
    for (WebhookPost *post = courier->posts; post < courier->posts + AT_ONCE; post++) {
        if (!post->transfer)
            free_post = post;
        else if (strcmp(post->webhook.id, webhook->id) == 0)
            return NULL;
    }
    return free_post;
}

static void begin_due(const Round *round, Courier *courier)
{
    Webhook due[AT_ONCE];
    db_begin_reading(round->db);
    int count = outbox_due(round->db, wall_clock(), due, AT_ONCE);
    if (!round_end_reading(round))
        return;
    for (int i = 0; i < count; i++) {
        WebhookPost *post = free_post_for(courier, &due[i]);
        if (!post)
            continue;
        post->webhook = due[i];
        webhook_post_begin(post, round->settings);
        curl_multi_add_handle(courier->multi, post->transfer);
    }
}

static Millis next_attempt(const WebhookSettings *settings, const Webhook *failed)
{
    if (failed->attempts + 1 >= MOST_ATTEMPTS)
        return NEVER;
    Millis pause = settings->retry_seconds * SECOND << failed->attempts;
    return wall_clock() + (pause < HOUR ? pause : HOUR);
}

/* At most a line a second, and never the URL, which may hold a password. */
static void log_failure(Courier *courier, const Webhook *webhook, CURLcode outcome, long status)
{
    if (wall_clock() < courier->quiet_until)
        return;
    courier->quiet_until = wall_clock() + SECOND;
    char detail[256];
    snprintf(detail, sizeof detail, "Attempt %d of %d at %s: %s, HTTP status %ld.", webhook->attempts + 1,
             MOST_ATTEMPTS, webhook->id, outcome ? curl_easy_strerror(outcome) : "Refused", status);
    logging_say("warn", "webhook_failed", "%s", detail);
}

static void collect_ended(const Round *round, Courier *courier)
{
    int unread;
    for (CURLMsg *news; (news = curl_multi_info_read(courier->multi, &unread));) {
        char *owner = NULL;
        long status = 0;
        curl_easy_getinfo(news->easy_handle, CURLINFO_PRIVATE, &owner);
        curl_easy_getinfo(news->easy_handle, CURLINFO_RESPONSE_CODE, &status);
        WebhookPost *post = (WebhookPost *)owner;
        bool delivered = status >= 200 && status < 300;
        if (!delivered)
            log_failure(courier, &post->webhook, news->data.result, status);
        courier->ended[courier->ended_count].webhook = post->webhook;
        courier->ended[courier->ended_count++].next =
            delivered ? NEVER : next_attempt(round->settings, &post->webhook);
        curl_multi_remove_handle(courier->multi, post->transfer);
        webhook_post_end(post);
    }
}

static bool record_ended(Db *db, void *context, Fault *fault)
{
    (void)fault;
    const Courier *courier = context;
    for (int i = 0; i < courier->ended_count; i++)
        outbox_attempted(db, &courier->ended[i].webhook, courier->ended[i].next);
    return true;
}

/* Nothing new begins until the last outcomes are recorded, or a full disk would repeat them for ever. */
static Millis deliver(const Round *round)
{
    Courier *courier = round->state;
    if (!courier->multi) {
        curl_global_init(CURL_GLOBAL_DEFAULT);
        courier->multi = allocated(curl_multi_init());
    }
    Fault fault = {0};
    if (courier->ended_count && !store_write(round->store, record_ended, courier, &fault))
        return SECOND;
    courier->ended_count = 0;
    begin_due(round, courier);
    int under_way = 0;
    curl_multi_perform(courier->multi, &under_way);
    collect_ended(round, courier);
    if (under_way && !courier->ended_count)
        curl_multi_poll(courier->multi, NULL, 0, POLL_MILLIS, NULL);
    return under_way || courier->ended_count ? 0 : IDLE_MILLIS;
}

/* What is still under way stays in the outbox, and is sent again after the next start. */
static void abandon(const Round *round)
{
    Courier *courier = round->state;
    Fault fault = {0};
    store_write(round->store, record_ended, courier, &fault);
    for (WebhookPost *post = courier->posts; post < courier->posts + AT_ONCE; post++) {
        if (post->transfer)
            curl_multi_remove_handle(courier->multi, post->transfer);
        webhook_post_end(post);
    }
    curl_multi_cleanup(courier->multi);
    curl_global_cleanup();
}

static bool has_webhooks_due(const Changes *changes)
{
    return changes->webhooks_due;
}

const Chore WEBHOOKS_CHORE = {"webhooks", deliver, has_webhooks_due, abandon, sizeof(Courier)};
