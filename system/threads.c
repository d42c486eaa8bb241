#include "system/threads.h"

#include "base/memory.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 10 };

pthread_t thread_start(const char *name, void *(*run)(void *context), void *context)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, context) != 0)
        out_of_memory();
    pthread_setname_np(thread, name);
    return thread;
}

void thread_lower_priority(void)
{
    setpriority(PRIO_PROCESS, (id_t)gettid(), NICENESS);
}

int thread_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t steady;
    pthread_condattr_init(&steady);
    pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &steady);
    pthread_condattr_destroy(&steady);
}
