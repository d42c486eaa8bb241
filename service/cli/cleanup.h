/* Removes a database and its journal once this process has ended, however it ends. */
#pragma once

/* The process must have no other thread. */
void cleanup_remove_at_exit(const char *path);
