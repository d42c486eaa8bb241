/* How other threads reach the HTTP thread: with requests that they have finished with, with the news of each
 * commit, and with the order to stop. */
#pragma once

#include "api/http/exchange.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    int bell; /* an eventfd to poll, rung when the box stops being empty */
    atomic_bool rung, stop;

    pthread_mutex_t lock; /* guards these two */
    struct ExchangeQueue handed_back;
    Changes news;

    /* The same, once the HTTP thread has collected them. */
    struct ExchangeQueue collected;
    Changes collected_news;
} Mailbox;

void mailbox_open(Mailbox *mailbox, Store *store);
void mailbox_close(Mailbox *mailbox, Store *store);

/* Safe on any thread. */
void mailbox_hand_back(Mailbox *mailbox, Exchange *exchange);
void mailbox_order_stop(Mailbox *mailbox);

/* Collects what has come. The news lasts until the next call; mailbox_next gives the requests, then null. */
const Changes *mailbox_collect(Mailbox *mailbox);
Exchange *mailbox_next(Mailbox *mailbox);
