/* A game for people to read and to type: a heading, and a line a turn. docs/score-sheets.md has the format.
 *
 * Reading goes through the other files here. lines.c gives each line in a plain spelling; heading.c and
 * turn.c understand it; scorer.c plays a turn by the rules, and makes its events. */
#pragma once

#include "base/input.h"
#include "engine/formats/archive/archive.h"

/* Twice what the longest game needs, so that it fits in UTF-16 too. */
enum { SCORE_SHEET_MIB = 2, SCORE_SHEET_BYTES = SCORE_SHEET_MIB << 20 };

/* Appends the sheet up to event `seq`, without what was taken back. `id` is the one under which the game can
 * be found, or "". Refuses a log that breaks the rules before then. */
bool score_sheet_write(const Language *language, const Archive *archive, const char *id, int seq,
                       GString *out, Fault *fault);

/* What a log needs and a sheet does not say: the game's id, who holds every seat, and the time. */
typedef struct {
    const char *game, *player;
    Millis now;
} Scorekeeper;

/* Plays the sheet as a game with manual dice, finished or not. With no `keeper`, the same play on the same
 * date always gives the same log. Refuses with FAULT_INVALID_SHEET and a line. Free `out` either way.
 * `warnings`, an array or null, gets {line, code, message_id, args} for what was assumed or skipped. */
bool score_sheet_read(Input *input, const Scorekeeper *keeper, Archive *out, cJSON *warnings, Fault *fault);
