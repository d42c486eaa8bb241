#include "db/receipts.h"

#include "db/sql/query.h"

#include <sodium.h>
#include <string.h>

static Millis oldest_valid(void)
{
    return wall_clock() - 24 * HOUR;
}

static void hash_pair(const char *text, const char *bytes, size_t size, uint8_t *out, size_t out_size)
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    crypto_generichash_update(&state, (const uint8_t *)text, strlen(text) + 1);
    crypto_generichash_update(&state, (const uint8_t *)bytes, size);
    crypto_generichash_final(&state, hash, sizeof hash);
    memcpy(out, hash, out_size);
}

ReceiptId receipt_id(const char *player, const char *key, const char *path, const char *body, size_t size)
{
    ReceiptId id;
    hash_pair(player, key, strlen(key), id.key, sizeof id.key);
    hash_pair(path, body, size, id.request, sizeof id.request);
    return id;
}

bool receipts_find(Db *db, const ReceiptId *id, Receipt *out, Fault *fault)
{
    Query query = query_start(
        db,
        "SELECT request = ?2, status, game, after_seq, last_seq FROM receipts WHERE key = ?1 AND at >= ?3",
        VALUES(BLOB(id->key, sizeof id->key), BLOB(id->request, sizeof id->request), INT(oldest_valid())));
    if (!query_next(&query))
        return true;
    bool same = query_int(&query, 0);
    if (same)
        *out = (Receipt){(int)query_int(&query, 1), query_int(&query, 2), (int)query_int(&query, 3),
                         (int)query_int(&query, 4)};
    query_end(&query);
    return same || fail(fault, FAULT_KEY_REUSED,
                        "You have used this Idempotency-Key for another request. Give each request its own.");
}

void receipts_save(Db *db, const ReceiptId *id, const Receipt *receipt)
{
    sql_run(db, "REPLACE INTO receipts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            VALUES(BLOB(id->key, sizeof id->key), BLOB(id->request, sizeof id->request), INT(wall_clock()),
                   INT(receipt->status), INT(receipt->game), INT(receipt->after_seq),
                   INT(receipt->last_seq)));
}

/* Rows are in order of age, so the oldest are found without an index. */
#define OLDEST_EXPIRED " FROM receipts WHERE rowid < (SELECT min(rowid) + 500 FROM receipts) AND at < ?1"

bool receipts_have_expired(Db *db)
{
    return sql_int(db, "SELECT 1" OLDEST_EXPIRED, VALUES(INT(oldest_valid())));
}

bool receipts_remove_expired(Db *db, void *context, Fault *fault)
{
    (void)context, (void)fault;
    sql_run(db, "DELETE" OLDEST_EXPIRED, VALUES(INT(oldest_valid())));
    return true;
}
