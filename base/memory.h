/* Running out of memory ends the process. Everything acknowledged is on disk, so a restart loses
 * nothing, whereas half-built answers would need checking everywhere. */
#pragma once

#include <glib.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { NONE = -1 }; /* no seat, or any other absent number */

/* Says so on standard error, as a line of the log, and ends the process. */
_Noreturn void out_of_memory(void);

/* Returns its argument, the result of another library's allocation, unless that is null. */
__attribute__((returns_nonnull)) void *allocated(void *memory);

/* Has GLib say the same when an allocation of its own fails. */
void memory_report_glib_failures(void);
