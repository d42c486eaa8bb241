#include "engine/base/memory.h"

#include <stdlib.h>

void *allocated(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void *allocate_zeroed(size_t size)
{
    return allocated(calloc(1, size));
}
