/* A queue that serves client addresses round-robin, so that one with many requests delays another by only
 * one. */
#pragma once

#include "api/request/request.h"

typedef struct {
    STAILQ_HEAD(, AddressQueue) addresses;
    int length;
} FairQueue;

void fair_queue_open(FairQueue *queue);

/* False if the queue is full, or its address has too much of it. */
bool fair_queue_add(FairQueue *queue, Request *request);

/* Null if it is empty. */
Request *fair_queue_take(FairQueue *queue);
