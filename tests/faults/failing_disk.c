/* A library for LD_PRELOAD that makes the disk fail for as long as a file exists in the folder that
 * FAILING_DISK names. The file's name says how: "full", "nearly-full", "sync-fails" or
 * "sync-hangs". With "little-room" nothing fails, but the disk says that it has little left. */
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { HANG_MICROS = 5000, LAST_ROOM = 24 * 1024 };

/* A nearly full disk has room for a small transaction, and not for a larger one. */
static _Thread_local size_t unsynced;

static bool suffers(const char *fault)
{
    const char *folder = getenv("FAILING_DISK");
    char path[PATH_MAX];
    return folder && snprintf(path, sizeof path, "%s/%s", folder, fault) > 0 && access(path, F_OK) == 0;
}

static int refuse(int cause)
{
    errno = cause;
    return -1;
}

static int sync_with(long call, int file)
{
    unsynced = 0;
    while (suffers("sync-hangs"))
        usleep(HANG_MICROS);
    return suffers("sync-fails") ? refuse(EIO) : (int)syscall(call, file);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved. */

/* As on a copy-on-write file system, even overwriting needs room. */
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t offset)
{
    unsynced += size;
    if (suffers("full") || (suffers("nearly-full") && unsynced > LAST_ROOM)) {
        unsynced = 0;
        return refuse(ENOSPC);
    }
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}

ssize_t pwrite(int file, const void *bytes, size_t size, off_t offset)
{
    return pwrite64(file, bytes, size, offset);
}

int statvfs(const char *path, struct statvfs *disk)
{
    (void)path;
    *disk = (struct statvfs){
        .f_frsize = 1 << 20, .f_blocks = 10000, .f_bavail = suffers("little-room") ? 100 : 5000};
    return 0;
}

int fsync(int file)
{
    return sync_with(SYS_fsync, file);
}

int fdatasync(int file)
{
    return sync_with(SYS_fdatasync, file);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
