/* What requests with an idempotency key did, kept for a day so that a repeat does nothing twice. */
#pragma once

#include "db/store/batch.h"
#include "db/store/uptime.h"

#include <stddef.h>

typedef struct {
    uint8_t key[16];    /* a hash of the player and the key */
    uint8_t request[8]; /* a hash of what was asked, which only its own sender could want to collide */
} ReceiptId;

typedef struct {
    int outcome; /* the caller's own number for how it went */
    GameNumber game;
    int after_seq, last_seq; /* the events, or the message, that the request added */
} Receipt;

/* `deed` names what is asked for, and `content` has the particulars. */
ReceiptId receipt_id(const char *player, const char *key, const char *deed, const char *content, size_t size);

typedef enum { KEY_NEW, KEY_REPEATED, KEY_USED_OTHERWISE } KeyUse;

/* Fills `out` if the request is a repeat. */
KeyUse receipts_find(Db *db, const ReceiptId *id, Uptime uptime, Receipt *out);
void receipts_save(Db *db, const ReceiptId *id, const Receipt *receipt);

bool receipts_have_expired(Db *db, Uptime uptime);

/* Removes a batch of the expired, small enough to delay no move. */
WriteFunction receipts_remove_expired;
