/* Disk quotas. Each client address has a daily storage budget, from which people's moves are exempt. The last
 * of the free disk space is reserved for running games. */
#pragma once

#include "base/fault.h"
#include "db/store/settings.h"
#include "system/buckets.h"

/* Both faults set `allowed_at`. A higher layer numbers its own from FAULT_STORAGE_END. */
enum { FAULT_OVER_BUDGET = FAULT_FIRST_CUSTOM, FAULT_DISK_NEARLY_FULL, FAULT_STORAGE_END };

/* The approximate size on disk, with indexes. */
enum { BYTES_PER_ROW = 145, BYTES_PER_GAME = 2000 };

/* Bulk use is refused first, so that the people at an address can still start games and chat. */
typedef enum {
    STORAGE_BULK, /* imports, and games in which only bots or timeouts move */
    STORAGE_INTERACTIVE,
} StorageUse;

/* Seconds until the client may store more, or 0 if it may now. */
int storage_retry_seconds(ClientKey client, StorageUse use);

/* Refuses once the budget is spent. The last write admitted may overdraw it, which lengthens the wait. */
bool storage_admit(const StoreSettings *settings, ClientKey client, StorageUse use, Fault *fault);
void storage_charge(const StoreSettings *settings, ClientKey client, int64_t bytes);

/* Refuses a new game if the disk of the database at `path` is nearly full. */
bool storage_require_room(const char *path, Fault *fault);
