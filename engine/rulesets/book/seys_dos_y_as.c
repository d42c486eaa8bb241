/* Folio 75. */
#include "engine/rulesets/common.h"

/* The game is named for the six, two and ace points, on which the first player starts. */
static void choose_start(Rules *rules, int choice)
{
    static const Start BEGINNERS[] = {{{[7] = 8, [11] = 4, [12] = 3}}, {{[7] = 3, [8] = 4, [12] = 8}}};
    static const Start OTHERS[] = {{{[8] = 5, [9] = 5, [10] = 5}}, {{[9] = 5, [10] = 5, [11] = 5}}};
    rules->beginners_start = &BEGINNERS[choice];
    rules->start = &OTHERS[choice];
}

static const Option START = {
    .name = "start",
    .label = "The start",
    .description = "Which end of the starting table has the pile of eight. The picture and the text differ.",
    .added_later = true,
    .values = {"six-behind", "six-ahead"},
    .value_labels = {"The eight behind", "The eight ahead"},
    .apply = choose_start,
};

const Ruleset SEYS_DOS_Y_AS = {
    .id = "seys-dos-y-as",
    .name = "Seys Dos y As",
    .other_names = (const char *const[]){"Six, Two and Ace", NULL},
    .summary = "Two players start side by side and race the same way round.",
    .folio = "75r",
    .group = &SAME_WAY_ROUND,
    .figures = {68, 10},
    .board = BOARD_RECTANGULAR,
    .clockwise = true,
    .version = 1,
    .rules = {.seat = WHITE_AND_BLACK, USUAL_TRAITS, .dice = 3},
    .options = {&START},
    .sources = (const Source *const[]){&BOOK_OF_GAMES, &TRANSCRIPTION, &DIGITAL_LUDEME_PROJECT, NULL},
};
