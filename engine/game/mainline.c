#include "engine/game/mainline.h"

void mainline_add(GArray *seqs, const Event *event)
{
    if (event->type != EVENT_TAKEN_BACK)
        g_array_append_val(seqs, event->seq);
    else
        while (seqs->len && g_array_index(seqs, int, seqs->len - 1) >= event->undone)
            g_array_set_size(seqs, seqs->len - 1);
}
