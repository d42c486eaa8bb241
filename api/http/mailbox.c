#include "api/http/mailbox.h"

#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void ring_and_unlock(Mailbox *mailbox)
{
    if (!atomic_exchange(&mailbox->rung, true))
        eventfd_write(mailbox->bell, 1);
    pthread_mutex_unlock(&mailbox->lock);
}

static void mail_news(const Changes *changes, void *context)
{
    Mailbox *mailbox = context;
    pthread_mutex_lock(&mailbox->lock);
    for (int i = 0; i < changes->count; i++)
        changes_add(&mailbox->news, changes->notices[i]);
    ring_and_unlock(mailbox);
}

void mailbox_open(Mailbox *mailbox, Store *store)
{
    mailbox->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&mailbox->lock, NULL);
    STAILQ_INIT(&mailbox->handed_back);
    STAILQ_INIT(&mailbox->collected);
    store_subscribe(store, mail_news, mailbox);
}

void mailbox_close(Mailbox *mailbox, Store *store)
{
    store_unsubscribe(store, mailbox);
    close(mailbox->bell);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->news.notices);
    free(mailbox->collected_news.notices);
}

void mailbox_hand_back(Mailbox *mailbox, Exchange *exchange)
{
    pthread_mutex_lock(&mailbox->lock);
    STAILQ_INSERT_TAIL(&mailbox->handed_back, exchange, in_queue);
    ring_and_unlock(mailbox);
}

void mailbox_order_stop(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    mailbox->stop = true;
    ring_and_unlock(mailbox);
}

const Changes *mailbox_collect(Mailbox *mailbox)
{
    changes_clear(&mailbox->collected_news);
    if (!mailbox->rung)
        return &mailbox->collected_news;
    Changes emptied = mailbox->collected_news;
    eventfd_t rings;
    pthread_mutex_lock(&mailbox->lock);
    eventfd_read(mailbox->bell, &rings);
    mailbox->rung = false;
    STAILQ_CONCAT(&mailbox->collected, &mailbox->handed_back);
    mailbox->collected_news = mailbox->news;
    mailbox->news = emptied;
    pthread_mutex_unlock(&mailbox->lock);
    return &mailbox->collected_news;
}

Exchange *mailbox_next(Mailbox *mailbox)
{
    Exchange *exchange = STAILQ_FIRST(&mailbox->collected);
    if (exchange)
        STAILQ_REMOVE_HEAD(&mailbox->collected, in_queue);
    return exchange;
}
