#include "engine/game/mainline.h"

#include "base/memory.h"

#include <stdlib.h>

void mainline_add(Mainline *line, const Event *event)
{
    if (event->type == EVENT_TAKEN_BACK) {
        while (line->count && line->seqs[line->count - 1] >= event->undone)
            line->count--;
        return;
    }
    if (line->count == line->capacity) {
        line->capacity = 2 * line->capacity + 256;
        line->seqs = allocated(reallocarray(line->seqs, (size_t)line->capacity, sizeof *line->seqs));
    }
    line->seqs[line->count++] = event->seq;
}

void mainline_free(Mainline *line)
{
    free(line->seqs);
    *line = (Mainline){0};
}
