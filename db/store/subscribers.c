#include "db/store/subscribers.h"

#include <assert.h>

void subscribers_open(Subscribers *subscribers)
{
    *subscribers = (Subscribers){0};
    pthread_mutex_init(&subscribers->lock, NULL);
}

void subscribers_close(Subscribers *subscribers)
{
    pthread_mutex_destroy(&subscribers->lock);
}

void subscribers_add(Subscribers *subscribers, Subscriber *call, void *context)
{
    pthread_mutex_lock(&subscribers->lock);
    int i = 0;
    while (i < MAX_SUBSCRIBERS && subscribers->each[i].call)
        i++;
    assert(i < MAX_SUBSCRIBERS);
    subscribers->each[i].call = call;
    subscribers->each[i].context = context;
    pthread_mutex_unlock(&subscribers->lock);
}

void subscribers_remove(Subscribers *subscribers, const void *context)
{
    pthread_mutex_lock(&subscribers->lock);
    for (int i = 0; i < MAX_SUBSCRIBERS; i++)
        if (subscribers->each[i].context == context)
            subscribers->each[i].call = NULL;
    pthread_mutex_unlock(&subscribers->lock);
}

void subscribers_tell(Subscribers *subscribers, const Changes *changes)
{
    pthread_mutex_lock(&subscribers->lock);
    for (int i = 0; i < MAX_SUBSCRIBERS; i++)
        if (subscribers->each[i].call)
            subscribers->each[i].call(changes, subscribers->each[i].context);
    pthread_mutex_unlock(&subscribers->lock);
}
