/* One attempt to deliver a webhook, signed as the Standard Webhooks specification says. */
#pragma once

#include "db/webhooks/outbox.h"
#include "service/background/jobs.h"

#include <curl/curl.h>

typedef struct {
    Webhook webhook;
    CURL *transfer; /* null when this is not under way */
    struct curl_slist *headers;
} WebhookPost;

/* Prepares the transfer of `post->webhook`, for a multi handle to run. */
void webhook_post_begin(WebhookPost *post, const WebhookSettings *settings);
void webhook_post_end(WebhookPost *post);
