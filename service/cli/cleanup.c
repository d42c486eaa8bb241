#include "service/cli/cleanup.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* No handler would run after kill -9, so a second process waits for our end of a pipe to close. */
void cleanup_remove_at_exit(const char *path)
{
    char journal[PATH_MAX + sizeof "-journal"];
    snprintf(journal, sizeof journal, "%s-journal", path);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return;
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    if (fork() == 0) {
        setsid();
        close(ends[1]);
        char nothing;
        while (read(ends[0], &nothing, 1) > 0)
            continue;
        unlink(path);
        unlink(journal);
        _exit(0);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
}
