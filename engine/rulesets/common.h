/* The rulesets, and what several of them share. */
#pragma once

#include "engine/rules/ruleset.h"

#include <stddef.h>

extern const Ruleset FOUR_SEASONS, EL_MUNDO, SEYS_DOS_Y_AS, DOZE_CANES;

/* Each track goes all the way round; a ruleset uses as much as its `track_length` says. */
extern const SeatTraits SEASONS[4], WHITE_AND_BLACK[2];

extern const Option OPENING_OPTION;
extern const Source BOOK_OF_GAMES, THOMAS_GUILD, DIGITAL_LUDEME_PROJECT;
extern const char SEASONS_OPENING_IN_WORDS[], PASSING_IN_WORDS[], BEARING_OFF_IN_WORDS[];
