/* A game for people to read: a score sheet with a line a turn. */
#pragma once

#include "engine/archive/archive.h"

/* Appends the sheet up to event `seq`. Refuses a log that breaks the rules before then. */
bool transcript_write(const Archive *archive, int seq, Buffer *out, Fault *fault);
