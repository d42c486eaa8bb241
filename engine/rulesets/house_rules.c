/* Options for the dice and the people that a table has. They come from no source. */
#include "engine/rulesets/common.h"

static void choose_counters(Rules *rules, int choice)
{
    static const uint8_t left_out[] = {0, 4, 6, 8};
    rules->counters_left_out = left_out[choice];
    rules->counters -= left_out[choice];
}

const Option HOUSE_COUNTERS = {
    .name = "counters",
    .label = "Counters",
    .description = "How many counters each player has. Fewer make a shorter game.",
    .literal = true,
    .added_later = true,
    .house_rule = true,
    .values = {"12", "8", "6", "4"},
    .value_labels = {"Twelve", "Eight", "Six", "Four"},
    .apply = choose_counters,
};

static void choose_dice(Rules *rules, int choice)
{
    rules->dice = choice == 0 ? 2 : 3;
}

const Option HOUSE_DICE = {
    .name = "dice",
    .label = "Dice",
    .description = "How many dice are thrown. Three make a shorter game.",
    .literal = true,
    .added_later = true,
    .house_rule = true,
    .values = {"2", "3"},
    .value_labels = {"Two", "Three"},
    .apply = choose_dice,
};

static void choose_faces(Rules *rules, int choice)
{
    rules->faces = choice == 0 ? 7 : 6;
}

const Option HOUSE_FACES = {
    .name = "faces",
    .label = "Sides of a die",
    .description = "Seven-sided dice are rare. Ordinary ones make the game a little longer.",
    .literal = true,
    .added_later = true,
    .house_rule = true,
    .values = {"7", "6"},
    .value_labels = {"Seven", "Six"},
    .apply = choose_faces,
};

#define FIRST_THIRD 1, 2, 3, 4, 5, 6, 7, 8
#define SECOND_THIRD 9, 10, 11, 12, 13, 14, 15, 16
#define LAST_THIRD 17, 18, 19, 20, 21, 22, 23, 24

/* In thirds the seats are alike. Beside an empty season they would not be. */
static const SeatTraits THREE_SEASONS[] = {
    {"Spring", "green", {FIRST_THIRD, SECOND_THIRD, LAST_THIRD}},
    {"Summer", "red", {SECOND_THIRD, LAST_THIRD, FIRST_THIRD}},
    {"Autumn", "black", {LAST_THIRD, FIRST_THIRD, SECOND_THIRD}},
};

/* As with four, a seat heads for where the third player enters, and its home begins there. */
static void choose_players(Rules *rules, int choice)
{
    if (choice == 0)
        return;
    rules->seat = THREE_SEASONS;
    rules->seats = COUNT_OF(THREE_SEASONS);
    rules->track_length = 2 * rules->points / rules->seats + rules->home_length;
}

const Option HOUSE_PLAYERS = {
    .name = "players",
    .label = "Players",
    .description = "Three players each take a third of the ring.",
    .literal = true,
    .added_later = true,
    .house_rule = true,
    .values = {"4", "3"},
    .value_labels = {"Four", "Three"},
    .apply = choose_players,
};
