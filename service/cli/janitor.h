/* Removes a database and its journal once this process has ended, however it ends. */
#pragma once

/* The process must have no other thread. */
void janitor_remove_at_end(const char *path);
