#include "api/http/mailbox.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

static void ring_and_unlock(Mailbox *mailbox)
{
    /* A write that fails is tried again with the next item, and the HTTP thread looks at each tick anyway. */
    if (!atomic_exchange(&mailbox->rung, true) || mailbox->write_failed)
        mailbox->write_failed = eventfd_write(mailbox->bell, 1) != 0;
    pthread_mutex_unlock(&mailbox->lock);
}

static void mail_news(const Changes *changes, void *context)
{
    Mailbox *mailbox = context;
    pthread_mutex_lock(&mailbox->lock);
    g_array_append_vals(mailbox->news, changes->notices->data, changes->notices->len);
    ring_and_unlock(mailbox);
}

bool mailbox_open(Mailbox *mailbox, Store *store)
{
    mailbox->news = notices_new();
    mailbox->collected_news = notices_new();
    pthread_mutex_init(&mailbox->lock, NULL);
    STAILQ_INIT(&mailbox->handed_back);
    STAILQ_INIT(&mailbox->collected);
    mailbox->bell = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    if (mailbox->bell >= 0)
        store_subscribe(store, mail_news, mailbox);
    return mailbox->bell >= 0;
}

void mailbox_close(Mailbox *mailbox, Store *store)
{
    store_unsubscribe(store, mailbox);
    close(mailbox->bell);
    pthread_mutex_destroy(&mailbox->lock);
    g_array_unref(mailbox->news);
    g_array_unref(mailbox->collected_news);
}

void mailbox_hand_back(Mailbox *mailbox, Request *request)
{
    pthread_mutex_lock(&mailbox->lock);
    STAILQ_INSERT_TAIL(&mailbox->handed_back, request, in_queue);
    ring_and_unlock(mailbox);
}

void mailbox_order_stop(Mailbox *mailbox)
{
    pthread_mutex_lock(&mailbox->lock);
    mailbox->stop = true;
    ring_and_unlock(mailbox);
}

const GArray *mailbox_collect(Mailbox *mailbox)
{
    GArray *emptied = g_array_set_size(mailbox->collected_news, 0);
    if (!mailbox->rung)
        return emptied;
    eventfd_t rings;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->rung = eventfd_read(mailbox->bell, &rings) != 0 && errno != EAGAIN;
    STAILQ_CONCAT(&mailbox->collected, &mailbox->handed_back);
    mailbox->collected_news = mailbox->news;
    mailbox->news = emptied;
    pthread_mutex_unlock(&mailbox->lock);
    return mailbox->collected_news;
}

Request *mailbox_next(Mailbox *mailbox)
{
    Request *request = STAILQ_FIRST(&mailbox->collected);
    if (request)
        STAILQ_REMOVE_HEAD(&mailbox->collected, in_queue);
    return request;
}
