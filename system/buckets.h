/* Token buckets, for every limit on how fast something may be used. The process has one table of them, whose
 * memory is bounded however many come, and any thread may use it. */
#pragma once

#include "base/timestamp.h"

#include <stddef.h>

/* Stands for whoever uses something, such as an address. It is a hash whose key is never stored, so it can be
 * traced to nobody once the process has ended. It is positive and even; 0 stands for nobody known. */
typedef int64_t Share;

Share share_of(const void *name, size_t size);

typedef struct {
    const void *kind; /* any constant's address, which tells a share's buckets apart */
    Share share;
    double burst, an_hour;
} Bucket;

/* How many seconds, rounded up, until the bucket holds `amount`. With 0, until it is out of debt. */
int bucket_wait(const Bucket *bucket, double amount);

/* This may leave it in debt, which suits a cost that is known only afterwards. */
void bucket_take(const Bucket *bucket, double amount);
