#include "engine/rulesets/common.h"

#define FIRST_TABLE 1, 2, 3, 4, 5, 6
#define SECOND_TABLE 7, 8, 9, 10, 11, 12
#define THIRD_TABLE 13, 14, 15, 16, 17, 18
#define FOURTH_TABLE 19, 20, 21, 22, 23, 24

const SeatTraits SEASONS[4] = {
    {"Spring", "green", {FIRST_TABLE, SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
    {"Summer", "red", {SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE, FIRST_TABLE}},
    {"Autumn", "black", {THIRD_TABLE, FOURTH_TABLE, FIRST_TABLE, SECOND_TABLE}},
    {"Winter", "white", {FOURTH_TABLE, FIRST_TABLE, SECOND_TABLE, THIRD_TABLE}},
};

const SeatTraits WHITE_AND_BLACK[2] = {
    {"White", "white", {FIRST_TABLE, SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
    {"Black", "black", {FIRST_TABLE, SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
};

static void choose_opening(Rules *rules, int choice)
{
    rules->has_opening = choice == 0;
}

const Option OPENING_OPTION = {
    .name = "opening",
    .label = "Moving on",
    .description = "When counters on the board may first move forward.",
    .values = {"all", "own"},
    .value_labels = {"Once everyone has entered", "Once your own hand is empty"},
    .apply = choose_opening,
};

const Source BOOK_OF_GAMES = {"Alfonso X, Libro de los juegos (1283), in Sonja Musser Golladay's translation",
                              NULL};
const Source THOMAS_GUILD = {"The re-enactors' blog, 6 November 2012, and its earlier posts",
                             "https://thomasguild.blogspot.com"};
const Source DIGITAL_LUDEME_PROJECT = {"The Digital Ludeme Project", "https://ludii.games"};

const char SEASONS_OPENING_IN_WORDS[] =
    "Each die either brings a counter in from your hand, counting from the start of your season, or "
    "carries one that many points onward. Your hand always comes first, and at the start nobody moves "
    "onward until all four hands have been emptied.";

const char PASSING_IN_WORDS[] =
    "You must play a die if you can. Dice that you cannot use go to the next player who can, and that "
    "player must use them, at no cost to their own turn.";

const char BEARING_OFF_IN_WORDS[] =
    "When all your counters stand on the last six points of your way, bear them off: an exact die takes "
    "any of them, a larger one only the counter furthest back. Whoever bears off the last one first wins.";
