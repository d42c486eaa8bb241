/* How other threads reach the HTTP thread: with requests that they have finished with, with the news of each
 * commit, and with the order to stop. */
#pragma once

#include "api/request/request.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    int bell; /* an eventfd to poll, rung when the box stops being empty */
    atomic_bool rung, stop;

    pthread_mutex_t lock; /* guards these three */
    bool write_failed;
    struct RequestQueue handed_back;
    GArray *news; /* of Notice */

    /* The same, once the HTTP thread has collected them. */
    struct RequestQueue collected;
    GArray *collected_news;
} Mailbox;

/* False, with errno set, on failure. Close it either way. */
bool mailbox_open(Mailbox *mailbox, Store *store);
void mailbox_close(Mailbox *mailbox, Store *store);

/* Safe on any thread. */
void mailbox_hand_back(Mailbox *mailbox, Request *request);
void mailbox_order_stop(Mailbox *mailbox);

/* Collects what has come. The news lasts until the next call; mailbox_next gives the requests, then null. */
const GArray *mailbox_collect(Mailbox *mailbox);
Request *mailbox_next(Mailbox *mailbox);
