#include "service/cli/progress.h"

#include "system/clock.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { REFRESH_MILLIS = 100 };

Progress progress_begin(const char *unit, int64_t total)
{
    return (Progress){unit, total, isatty(STDERR_FILENO) ? 0 : NEVER};
}

void progress_show(Progress *progress, int64_t done)
{
    if (progress->next_at == NEVER || steady_clock() < progress->next_at)
        return;
    progress->next_at = steady_clock() + REFRESH_MILLIS;
    progress->shown = true;
    int64_t total = progress->total > done ? progress->total : done;
    fprintf(stderr, "\r%" PRId64 " of %" PRId64 " %s (%d%%)", done, total, progress->unit,
            total ? (int)(100 * done / total) : 100);
}

void progress_clear(Progress *progress)
{
    if (progress->shown)
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
