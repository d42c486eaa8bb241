#include "api/http/fair_queue.h"

enum { MAX_QUEUED = 4096, MAX_QUEUED_PER_ADDRESS = 1024 };

typedef struct AddressQueue {
    STAILQ_ENTRY(AddressQueue) link;
    ClientKey client;
    struct RequestQueue requests;
    int length;
} AddressQueue;

void fair_queue_open(FairQueue *queue)
{
    STAILQ_INIT(&queue->addresses);
}

static AddressQueue *queue_of(FairQueue *queue, ClientKey client)
{
    AddressQueue *own;
    STAILQ_FOREACH (own, &queue->addresses, link)
        if (own->client == client)
            return own;
    own = g_malloc0(sizeof *own);
    own->client = client;
    STAILQ_INIT(&own->requests);
    STAILQ_INSERT_TAIL(&queue->addresses, own, link);
    return own;
}

bool fair_queue_add(FairQueue *queue, Request *request)
{
    if (queue->length == MAX_QUEUED)
        return false;
    AddressQueue *own = queue_of(queue, request->client);
    if (own->length == MAX_QUEUED_PER_ADDRESS)
        return false;
    STAILQ_INSERT_TAIL(&own->requests, request, in_queue);
    own->length++;
    queue->length++;
    return true;
}

Request *fair_queue_take(FairQueue *queue)
{
    AddressQueue *first = STAILQ_FIRST(&queue->addresses);
    if (!first)
        return NULL;
    Request *request = STAILQ_FIRST(&first->requests);
    STAILQ_REMOVE_HEAD(&first->requests, in_queue);
    STAILQ_REMOVE_HEAD(&queue->addresses, link);
    queue->length--;
    if (--first->length)
        STAILQ_INSERT_TAIL(&queue->addresses, first, link);
    else
        g_free(first);
    return request;
}
