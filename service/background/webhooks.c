#include "service/background/webhook_post.h"
#include "system/clock.h"
#include "system/logging.h"

#include <sodium.h>
#include <string.h>

enum {
    AT_ONCE = 16,
    MAX_ATTEMPTS = 90, /* over three days, as Standard Webhooks advises */
    ADVISED_SECRET_BYTES = 24,
    POLL_MILLIS = 50,
    IDLE_MILLIS = 250,
};

#define MAX_BACKOFF HOUR
#define MAX_RETRY_AFTER (24 * HOUR)

typedef struct {
    CURLM *multi;
    WebhookPost posts[AT_ONCE];
    int ended_count;
    struct {
        Webhook webhook;
        Millis next;
    } ended[AT_ONCE];
    /* On the steady clock. */
    Millis quiet_until;      /* no failure is logged */
    Millis paused_until;     /* nothing is sent; NEVER once the receiver has said that it is gone */
    Millis clock_checked_at; /* 0 before the first time */
} WebhookSender;

static WebhookPost *free_post_for(WebhookSender *sender, const Webhook *webhook)
{
    WebhookPost *free_post = NULL;
    for (WebhookPost *post = sender->posts; post < sender->posts + AT_ONCE; post++) {
        if (!post->transfer)
            free_post = post;
        else if (strcmp(post->webhook.id, webhook->id) == 0)
            return NULL;
    }
    return free_post;
}

static void begin_due(const JobContext *context, WebhookSender *sender)
{
    Webhook due[AT_ONCE];
    db_begin_read(context->db);
    int count = outbox_due(context->db, wall_clock(), due, AT_ONCE);
    if (!job_end_read(context))
        return;
    for (int i = 0; i < count; i++) {
        WebhookPost *post = free_post_for(sender, &due[i]);
        if (!post)
            continue;
        post->webhook = due[i];
        webhook_post_begin(post, context->settings);
        curl_multi_add_handle(sender->multi, post->transfer);
    }
}

/* Up to a tenth is taken off at random, so that what failed together does not come back together. */
static Millis backoff_after(const WebhookSettings *settings, const Webhook *failed)
{
    Millis pause = settings->retry_seconds * SECOND;
    for (int i = 0; i < failed->attempts && pause < MAX_BACKOFF; i++)
        pause *= 2;
    pause = MIN(pause, MAX_BACKOFF);
    return pause - randombytes_uniform((uint32_t)(pause / 10));
}

static Millis retry_after(CURL *transfer)
{
    curl_off_t seconds = 0;
    curl_easy_getinfo(transfer, CURLINFO_RETRY_AFTER, &seconds);
    return CLAMP(seconds, 0, MAX_RETRY_AFTER / SECOND) * SECOND;
}

/* At most a line a second, and never the URL, which may hold a password. */
static void log_failure(WebhookSender *sender, const Webhook *webhook, CURLcode outcome, long status)
{
    if (steady_clock() < sender->quiet_until)
        return;
    sender->quiet_until = steady_clock() + SECOND;
    logging_say("warn", "webhook_failed", "Attempt %d of %d at %s: %s, HTTP status %ld.",
                webhook->attempts + 1, MAX_ATTEMPTS, webhook->id,
                outcome ? curl_easy_strerror(outcome) : "Refused", status);
}

static void pause_sending(WebhookSender *sender, Millis until)
{
    if (until == NEVER && sender->paused_until != NEVER)
        logging_say(
            "error", "webhooks_stopped",
            "The receiver answered 410 Gone, so no more webhooks are sent until the next start. They wait in "
            "the outbox. Correct --webhook-url, or remove it.");
    sender->paused_until = MAX(until, sender->paused_until);
}

/* When to try again. A receiver that is gone or overloaded is spared the other webhooks too. */
static Millis schedule_retry(const JobContext *context, const WebhookPost *post, long status)
{
    const WebhookSettings *settings = context->settings;
    Millis asked = retry_after(post->transfer), own = backoff_after(settings, &post->webhook);
    if (status == 410)
        pause_sending(context->state, NEVER);
    else if (status == 429 || (status >= 502 && status <= 504))
        pause_sending(context->state, steady_clock() + (asked ? asked : SECOND));
    return post->webhook.attempts + 1 >= MAX_ATTEMPTS ? NEVER : wall_clock() + MAX(asked, own);
}

static void collect_ended(const JobContext *context, WebhookSender *sender)
{
    int unread;
    for (CURLMsg *message; (message = curl_multi_info_read(sender->multi, &unread));) {
        char *owner = NULL;
        long status = 0;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner);
        curl_easy_getinfo(message->easy_handle, CURLINFO_RESPONSE_CODE, &status);
        WebhookPost *post = (WebhookPost *)owner;
        bool delivered = status >= 200 && status < 300;
        if (!delivered)
            log_failure(sender, &post->webhook, message->data.result, status);
        sender->ended[sender->ended_count].webhook = post->webhook;
        sender->ended[sender->ended_count++].next = delivered ? NEVER : schedule_retry(context, post, status);
        curl_multi_remove_handle(sender->multi, post->transfer);
        webhook_post_end(post);
    }
}

static bool record_ended(Db *db, void *context, G_GNUC_UNUSED Fault *fault)
{
    const WebhookSender *sender = context;
    for (int i = 0; i < sender->ended_count; i++)
        outbox_attempted(db, &sender->ended[i].webhook, sender->ended[i].next);
    return true;
}

static bool bring_forward(Db *db, void *latest, G_GNUC_UNUSED Fault *fault)
{
    outbox_bring_forward(db, *(const Millis *)latest);
    return true;
}

/* A clock that is set back leaves every webhook due in the future. After a clock step all are made due now;
 * at startup, only those due later than any retry could be. */
static void allow_for_clock_steps(const JobContext *context, WebhookSender *sender)
{
    Millis now = steady_clock(), since_step = store_status(context->store).uptime.since_clock_step;
    bool stepped = since_step <= steady_clock() - sender->clock_checked_at;
    Millis latest = wall_clock() + (stepped ? 0 : MAX_RETRY_AFTER);
    if ((!stepped && sender->clock_checked_at) ||
        store_write(context->store, bring_forward, &latest, &(Fault){0}))
        sender->clock_checked_at = now;
}

static void start_sender(const WebhookSettings *settings, WebhookSender *sender)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    sender->multi = allocated(curl_multi_init());
    if (settings->secret_size < ADVISED_SECRET_BYTES)
        logging_say("warn", "webhook_secret_short",
                    "The webhook secret has %zu bytes, and should have %d or more. `openssl rand -base64 32` "
                    "makes one.",
                    settings->secret_size, ADVISED_SECRET_BYTES);
}

/* Nothing new begins until the last outcomes are recorded, or a full disk would repeat them for ever. */
static Millis deliver(const JobContext *context)
{
    WebhookSender *sender = context->state;
    if (!sender->multi)
        start_sender(context->settings, sender);
    if (sender->ended_count && !store_write(context->store, record_ended, sender, &(Fault){0}))
        return SECOND;
    sender->ended_count = 0;
    allow_for_clock_steps(context, sender);
    if (steady_clock() >= sender->paused_until)
        begin_due(context, sender);
    int running = 0;
    curl_multi_perform(sender->multi, &running);
    collect_ended(context, sender);
    if (running && !sender->ended_count)
        curl_multi_poll(sender->multi, NULL, 0, POLL_MILLIS, NULL);
    return running || sender->ended_count ? 0 : IDLE_MILLIS;
}

/* What is still under way stays in the outbox, and is sent again after the next start. */
static void stop_sender(const JobContext *context)
{
    WebhookSender *sender = context->state;
    store_write(context->store, record_ended, sender, &(Fault){0});
    for (WebhookPost *post = sender->posts; post < sender->posts + AT_ONCE; post++) {
        if (post->transfer)
            curl_multi_remove_handle(sender->multi, post->transfer);
        webhook_post_end(post);
    }
    curl_multi_cleanup(sender->multi);
    curl_global_cleanup();
}

static bool has_webhooks_due(const Changes *changes)
{
    return changes->webhooks_due;
}

const Job WEBHOOKS_JOB = {"webhooks", deliver, has_webhooks_due, stop_sender, sizeof(WebhookSender)};
