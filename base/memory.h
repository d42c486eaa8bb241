/* Running out of memory ends the process. Everything acknowledged is on disk, so a restart loses
 * nothing, whereas half-built answers would need checking everywhere. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { NONE = -1 }; /* no seat, or any other absent number */

/* Says so on standard error, as a line of the log, and ends the process. */
_Noreturn void out_of_memory(void);

/* Returns its argument, the result of an allocation, unless that is null. */
__attribute__((returns_nonnull)) void *allocated(void *memory);

__attribute__((returns_nonnull)) void *allocate_zeroed(size_t size);
