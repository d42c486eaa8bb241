#include "db/games/signing_key.h"

#include "db/sql/query.h"
#include "engine/formats/archive/signature.h"

#include <sodium.h>

Digest signing_private_key(Db *db)
{
    g_auto(Query) query = query_start(db, "SELECT private_key FROM signing_key", NULL);
    return query_next(&query) ? query_digest(&query, 0) : (Digest){0};
}

void signing_public_key(Db *db, char hex[DIGEST_HEX_SIZE])
{
    Digest key = signing_private_key(db);
    if (key.present)
        key = signature_public_key(&key);
    digest_to_hex(&key, hex);
}

bool signing_key_ensure(Db *db, void *context, Fault *fault)
{
    return signing_private_key(db).present || signing_key_replace(db, context, fault);
}

bool signing_key_replace(Db *db, G_GNUC_UNUSED void *context, G_GNUC_UNUSED Fault *fault)
{
    Digest key = {.present = true};
    randombytes_buf(key.bytes, DIGEST_BYTES);
    sql_run(db, "REPLACE INTO signing_key (one, private_key) VALUES (1, ?1)", VALUES(DIGEST(key)));
    return true;
}
