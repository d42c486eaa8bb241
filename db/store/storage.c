#include "db/store/storage.h"

#include "db/sql/files.h"
#include "system/clock.h"

/* STORAGE_INTERACTIVE may exceed the budget by this fraction. */
#define INTERACTIVE_MARGIN 0.2

/* The bucket's unit is one day's budget. */
static Bucket bucket_of(ClientKey client, StorageUse use)
{
    static const char kind;
    return (Bucket){&kind, client, use == STORAGE_BULK ? 1 : 1 + INTERACTIVE_MARGIN, (double)HOUR / DAY};
}

int storage_retry_seconds(ClientKey client, StorageUse use)
{
    Bucket bucket = bucket_of(client, use);
    return bucket_wait(&bucket, 0);
}

bool storage_admit(const StoreSettings *settings, ClientKey client, StorageUse use, Fault *fault)
{
    int wait = storage_retry_seconds(client, use);
    if (!wait)
        return true;
    fault->allowed_at = wall_clock() + wait * SECOND;
    return fail(fault, FAULT_OVER_BUDGET,
                MESSAGE("storage_budget_spent", ARG_INT("megabytes", settings->megabytes_per_address),
                        ARG_INT("seconds", wait)));
}

void storage_charge(const StoreSettings *settings, ClientKey client, int64_t bytes)
{
    Bucket bucket = bucket_of(client, STORAGE_BULK);
    if (settings->megabytes_per_address)
        bucket_take(&bucket, (double)bytes / (settings->megabytes_per_address * 1e6));
}

bool storage_require_room(const char *path, Fault *fault)
{
    if (!files_disk_is_nearly_full(path))
        return true;
    fault->allowed_at = wall_clock() + 60 * SECOND;
    return fail(fault, FAULT_DISK_NEARLY_FULL, MESSAGE("disk_nearly_full"));
}
