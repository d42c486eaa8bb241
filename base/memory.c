#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void out_of_memory(void)
{
    static const char line[] =
        "{\"level\":\"error\",\"event\":\"out_of_memory\",\"detail\":\"Tablas has run out of memory, and "
        "stops. Nothing acknowledged is lost. Give it more, or lower --max-waiters.\"}\n";
    alarm(1); /* in case nobody reads standard error */
    fputs(line, stderr);
    abort();
}

void *allocated(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate_zeroed(size_t size)
{
    return allocated(calloc(1, size));
}
