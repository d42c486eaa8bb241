#include "service/cli/progress.h"

#include "system/clock.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { REFRESH_MILLIS = 100 };

/* A process has one terminal. */
static bool is_shown;

Progress progress_begin(const char *unit, int64_t total)
{
    return (Progress){unit, total, isatty(STDERR_FILENO) ? 0 : NEVER};
}

void progress_show(Progress *progress, int64_t done)
{
    if (progress->next_at == NEVER || steady_clock() < progress->next_at)
        return;
    progress->next_at = steady_clock() + REFRESH_MILLIS;
    is_shown = true;
    int64_t total = MAX(progress->total, done);
    if (progress->total)
        fprintf(stderr, "\r%" PRId64 " of %" PRId64 " %s (%d%%)", done, total, progress->unit,
                (int)(100 * done / total));
    else
        fprintf(stderr, "\r%" PRId64 " %s", done, progress->unit);
}

void progress_wipe(void)
{
    if (is_shown)
        fputs("\r\033[K", stderr);
    is_shown = false;
}

void progress_clear(Progress *progress)
{
    progress_wipe();
    if (progress->next_at != NEVER)
        progress->next_at = 0;
}
