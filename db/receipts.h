/* What requests with an idempotency key did, kept for a day so that a repeat does nothing twice. */
#pragma once

#include "db/store.h"

typedef struct {
    uint8_t key[16];    /* a hash of the player and the key */
    uint8_t request[8]; /* a hash of what was asked, which only its own sender could want to collide */
} ReceiptId;

typedef struct {
    int status;
    GameNumber game;
    int after_seq, last_seq; /* the events, or the message, that the request added */
} Receipt;

ReceiptId receipt_id(const char *player, const char *key, const char *path, const char *body, size_t size);

/* Fills `out` if the request has been made before. Refuses if the key went with another request. */
bool receipts_find(Db *db, const ReceiptId *id, Receipt *out, Fault *fault);
void receipts_save(Db *db, const ReceiptId *id, const Receipt *receipt);

bool receipts_have_expired(Db *db);

/* Removes a batch of the expired, small enough to delay no move. */
WriteFunction receipts_remove_expired;
