/* Threads, started and timed the same way everywhere. */
#pragma once

#include "base/timestamp.h"

#include <pthread.h>

/* `name` shows in top and in a debugger. Failing to start a thread is running out of memory. */
pthread_t thread_start(const char *name, void *(*run)(void *context), void *context);

/* Raises the calling thread's nice value, for good. */
void thread_lower_priority(void);

/* How many cores this process may run on. */
int thread_core_count(void);

/* A condition whose timed waits take a steady_deadline. */
void condition_init(pthread_cond_t *condition);
