/* The rulesets of book/, and what several of them share. */
#pragma once

#include "engine/rules/ruleset.h"

#include <stddef.h>

extern const Ruleset FOUR_SEASONS, EL_MUNDO, SEYS_DOS_Y_AS, DOZE_CANES, QUINZE_TABLAS, DOBLET, FALLAS,
    EMPERADOR, MEDIO_EMPERADOR, PAREIA_DE_ENTRADA, CAB_E_QUINAL, TODAS_TABLAS, LAQUET, BUFFA_CORTESA,
    BUFFA_DE_BALDRAC, REENCONTRAT, DIEZ_CASAS, TABLAS_ASTRONOMICAS;

/* The four tables of the usual board, as pieces of a track. */
#define FIRST_TABLE 1, 2, 3, 4, 5, 6
#define SECOND_TABLE 7, 8, 9, 10, 11, 12
#define THIRD_TABLE 13, 14, 15, 16, 17, 18
#define FOURTH_TABLE 19, 20, 21, 22, 23, 24
#define FIRST_TABLE_BACKWARDS 6, 5, 4, 3, 2, 1
#define SECOND_TABLE_BACKWARDS 12, 11, 10, 9, 8, 7
#define THIRD_TABLE_BACKWARDS 18, 17, 16, 15, 14, 13
#define FOURTH_TABLE_BACKWARDS 24, 23, 22, 21, 20, 19

/* The traits that many of the book's games for two have in common. */
#define USUAL_TRAITS                                                                            \
    .seats = 2, .counters = 15, .points = 24, .track_length = 24, .home_length = 6, .faces = 6, \
    .going_off = OFF_FROM_HOME, .capture = CAPTURE_SINGLE

/* Each track goes all the way round; a ruleset uses as much as its `track_length` says. White and Black
 * either share theirs, or face each other and go opposite ways. */
extern const SeatTraits SEASONS[4], WHITE_AND_BLACK[2], FACING[2];

extern const Group ROUND_THE_TABLE, PURE_CHANCE, FACE_TO_FACE, SAME_WAY_ROUND, EMPERORS_GAMES;

extern const Option OPENING_OPTION, THREE_OR_TWO_DICE;
void choose_three_or_two_dice(Rules *rules, int choice);

/* The house rules of the two Four Seasons games. */
extern const Option HOUSE_COUNTERS, HOUSE_DICE, HOUSE_FACES, HOUSE_PLAYERS;

extern const Source BOOK_OF_GAMES, TRANSCRIPTION, THOMAS_GUILD, DIGITAL_LUDEME_PROJECT;

/* For a game that is read from the Spanish, and from accounts of its picture. */
extern const Source *const MANUSCRIPT_SOURCES[];
