/* Those who are told of every commit. Safe on any thread. */
#pragma once

#include "db/store/changes.h"

#include <pthread.h>

/* Called on the writer's thread, so it must not wait for anything. */
typedef void Subscriber(const Changes *changes, void *context);

enum { MAX_SUBSCRIBERS = 16 };

typedef struct {
    pthread_mutex_t lock;
    struct {
        Subscriber *call;
        void *context;
    } each[MAX_SUBSCRIBERS];
} Subscribers;

void subscribers_open(Subscribers *subscribers);
void subscribers_close(Subscribers *subscribers);

void subscribers_add(Subscribers *subscribers, Subscriber *call, void *context);
void subscribers_remove(Subscribers *subscribers, const void *context);
void subscribers_tell(Subscribers *subscribers, const Changes *changes);
