/* The key with which this server signs the archives of its own games. */
#pragma once

#include "base/json.h"
#include "db/sql/db.h"

/* Absent in a database that has not been served since keys came in. */
Digest signing_private_key(Db *db);

/* "" if there is none. */
void signing_public_key(Db *db, char hex[DIGEST_HEX_SIZE]);

/* Two writes, which take no context. The first makes a key unless there is one; the second, in any case. */
bool signing_key_ensure(Db *db, void *context, Fault *fault);
bool signing_key_replace(Db *db, void *context, Fault *fault);
