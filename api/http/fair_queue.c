#include "api/http/fair_queue.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LONGEST_QUEUE = 4096, LONGEST_FOR_ADDRESS = 1024 };

typedef struct AddressQueue {
    STAILQ_ENTRY(AddressQueue) in_turn;
    Share share;
    struct RequestQueue requests;
    int length;
} AddressQueue;

void fair_queue_open(FairQueue *queue)
{
    STAILQ_INIT(&queue->turns);
}

static AddressQueue *queue_of(FairQueue *queue, Share share)
{
    AddressQueue *own;
    STAILQ_FOREACH (own, &queue->turns, in_turn)
        if (own->share == share)
            return own;
    own = g_malloc0(sizeof *own);
    own->share = share;
    STAILQ_INIT(&own->requests);
    STAILQ_INSERT_TAIL(&queue->turns, own, in_turn);
    return own;
}

bool fair_queue_add(FairQueue *queue, Request *request)
{
    if (queue->length == LONGEST_QUEUE)
        return false;
    AddressQueue *own = queue_of(queue, request->share);
    if (own->length == LONGEST_FOR_ADDRESS)
        return false;
    STAILQ_INSERT_TAIL(&own->requests, request, in_queue);
    own->length++;
    queue->length++;
    return true;
}

Request *fair_queue_take(FairQueue *queue)
{
    AddressQueue *first = STAILQ_FIRST(&queue->turns);
    if (!first)
        return NULL;
    Request *request = STAILQ_FIRST(&first->requests);
    STAILQ_REMOVE_HEAD(&first->requests, in_queue);
    STAILQ_REMOVE_HEAD(&queue->turns, in_turn);
    queue->length--;
    if (--first->length)
        STAILQ_INSERT_TAIL(&queue->turns, first, in_turn);
    else
        g_free(first);
    return request;
}
