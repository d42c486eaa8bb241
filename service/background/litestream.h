/* Has a Litestream process copy the write-ahead log, by its control socket. Litestream also checkpoints and
 * writes, and beside another writer that can corrupt the database or leave a gap in the copy. So it is set to
 * do nothing unasked (packaging/litestream.yml), and our writer asks it, and waits, between transactions. */
#pragma once

#include <stdbool.h>

typedef struct Litestream Litestream;

Litestream *litestream_new(const char *socket, const char *database);

/* Accepts null. */
void litestream_free(Litestream *litestream);

/* The `copy_wal` of StoreSettings. It logs its failures. */
bool litestream_copy_wal(void *context);
