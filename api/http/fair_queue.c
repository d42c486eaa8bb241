#include "api/http/fair_queue.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LONGEST_QUEUE = 4096, LONGEST_FOR_ADDRESS = 1024 };

typedef struct AddressQueue {
    STAILQ_ENTRY(AddressQueue) in_turn;
    Address subscriber;
    struct ExchangeQueue exchanges;
    int length;
} AddressQueue;

void fair_queue_open(FairQueue *queue)
{
    STAILQ_INIT(&queue->turns);
}

static AddressQueue *queue_of(FairQueue *queue, Address subscriber)
{
    AddressQueue *own;
    STAILQ_FOREACH (own, &queue->turns, in_turn)
        if (IN6_ARE_ADDR_EQUAL(&own->subscriber, &subscriber))
            return own;
    own = allocate_zeroed(sizeof *own);
    own->subscriber = subscriber;
    STAILQ_INIT(&own->exchanges);
    STAILQ_INSERT_TAIL(&queue->turns, own, in_turn);
    return own;
}

bool fair_queue_add(FairQueue *queue, Exchange *exchange)
{
    if (queue->length == LONGEST_QUEUE)
        return false;
    AddressQueue *own = queue_of(queue, address_subscriber(&exchange->request.address));
    if (own->length == LONGEST_FOR_ADDRESS)
        return false;
    STAILQ_INSERT_TAIL(&own->exchanges, exchange, in_queue);
    own->length++;
    queue->length++;
    return true;
}

Exchange *fair_queue_take(FairQueue *queue)
{
    AddressQueue *first = STAILQ_FIRST(&queue->turns);
    if (!first)
        return NULL;
    Exchange *exchange = STAILQ_FIRST(&first->exchanges);
    STAILQ_REMOVE_HEAD(&first->exchanges, in_queue);
    STAILQ_REMOVE_HEAD(&queue->turns, in_turn);
    queue->length--;
    if (--first->length)
        STAILQ_INSERT_TAIL(&queue->turns, first, in_turn);
    else
        free(first);
    return exchange;
}
