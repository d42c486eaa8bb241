#include "db/store/receipts.h"

#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "system/clock.h"

#include <sodium.h>
#include <string.h>

#define LIFETIME DAY

/* How far a receipt's time may be from now. None expire for a day after a clock step. */
static Millis receipt_lifetime(Uptime uptime)
{
    return uptime.since_clock_step < LIFETIME ? LAST_MOMENT : LIFETIME;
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

ReceiptId receipt_id(const char *player, const char *key, const char *operation, const char *content,
                     size_t size)
{
    ReceiptId id;
    hash_pair(player, key, strlen(key), id.key, sizeof id.key);
    hash_pair(operation, content, size, id.request, sizeof id.request);
    return id;
}

KeyUse receipts_find(Db *db, const ReceiptId *id, Uptime uptime, Receipt *out)
{
    g_auto(Query) query = query_start(
        db,
        "SELECT request = ?2, status, game, after_seq, last_seq FROM receipts WHERE key = ?1 AND at >= ?3",
        VALUES(BLOB(id->key, sizeof id->key), BLOB(id->request, sizeof id->request),
               INT(wall_clock() - receipt_lifetime(uptime))));
    if (!query_next(&query))
        return KEY_NEW;
    bool same = query_int(&query, 0);
    if (same)
        *out = (Receipt){(int)query_int(&query, 1), query_int(&query, 2), (int)query_int(&query, 3),
                         (int)query_int(&query, 4)};
    return same ? KEY_REPEATED : KEY_MISMATCH;
}

void receipts_save(Db *db, const ReceiptId *id, const Receipt *receipt)
{
    sql_run(db, "REPLACE INTO receipts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            VALUES(BLOB(id->key, sizeof id->key), BLOB(id->request, sizeof id->request), INT(wall_clock()),
                   INT(receipt->outcome), INT(receipt->game), INT(receipt->after_seq),
                   INT(receipt->last_seq)));
}

/* Rows are in order of age, so the oldest are found without an index. A receipt dated in the future counts as
 * expired, or it would stall the clean-up. */
#define OLDEST_EXPIRED \
    " FROM receipts WHERE rowid < (SELECT min(rowid) + 500 FROM receipts) AND abs(at - ?1) > ?2"

bool receipts_have_expired(Db *db, Uptime uptime)
{
    return sql_int(db, "SELECT 1" OLDEST_EXPIRED, VALUES(INT(wall_clock()), INT(receipt_lifetime(uptime))));
}

bool receipts_remove_expired(Db *db, G_GNUC_UNUSED void *context, G_GNUC_UNUSED Fault *fault)
{
    sql_run(db, "DELETE" OLDEST_EXPIRED,
            VALUES(INT(wall_clock()), INT(receipt_lifetime(transaction_of(db)->uptime))));
    return true;
}
