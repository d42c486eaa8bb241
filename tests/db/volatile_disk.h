/* A SQLite VFS over the real one that knows what has been synced, and so what a power cut would leave.
 * It follows one database and its write-ahead log. Call these only while the writer is idle. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SYNCS_WORK,
    SYNCS_FAIL,
    SYNCS_LIE, /* report success and do nothing */
} Syncs;

/* Makes it the default VFS, with a working disk that holds nothing. */
void disk_install(void);
void disk_remove(void);

void disk_set_syncs(Syncs syncs);

/* After so many more writes, truncations and syncs, all of them fail, as when the machine has stopped. */
void disk_stop_after(int operations);
bool disk_has_stopped(void);

/* With the database closed: only the process had died, so the files keep all that was written. */
void disk_resume(void);

/* With the database closed: puts back what was synced. With `random`, each sector that was written since
 * may have reached the disk as well. */
void disk_resume_after_power_cut(uint64_t *random);
