/* What an address may store without playing, and the end of the disk, which is kept for running games. */
#pragma once

#include "base/fault.h"
#include "db/store/settings.h"
#include "system/buckets.h"

/* Both set the fault's `allowed_at`. */
enum { FAULT_OVER_BUDGET = FAULT_CALLERS_OWN, FAULT_DISK_NEARLY_FULL, FAULT_AFTER_STORAGE };

/* About what each takes of the disk, with its indexes. */
enum { BYTES_A_ROW = 145, BYTES_A_GAME = 2000 };

/* Bulk stops first, so that the people at an address can still open tables and chat. */
typedef enum {
    STORAGE_BULK, /* imports, and games that play themselves */
    STORAGE_FOR_PEOPLE,
} StorageUse;

/* How many seconds until the budget is no longer spent. */
int storage_wait(Share share, StorageUse use);

/* Refuses once the budget is spent. What is let through may overdraw it, and the debt is waited off. */
bool storage_admit(const StoreSettings *settings, Share share, StorageUse use, Fault *fault);
void storage_charge(const StoreSettings *settings, Share share, int64_t bytes);

/* For what adds a game to the database at `path`. */
bool storage_require_room(const char *path, Fault *fault);
