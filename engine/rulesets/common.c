#include "engine/rulesets/common.h"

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

const SeatTraits FACING[2] = {
    {"White", "white", {FIRST_TABLE, SECOND_TABLE, THIRD_TABLE, FOURTH_TABLE}},
    {"Black",
     "black",
     {FOURTH_TABLE_BACKWARDS, THIRD_TABLE_BACKWARDS, SECOND_TABLE_BACKWARDS, FIRST_TABLE_BACKWARDS}},
};

const Group ROUND_THE_TABLE = {"round_the_table", "Round the table",
                               "For four or seven, each for themselves."};
const Group PURE_CHANCE = {"pure_chance", "Pure chance", "Short games for two, with nothing to decide."};
const Group FACE_TO_FACE = {"face_to_face", "Face to face",
                            "Two armies pass through each other, as in backgammon."};
const Group SAME_WAY_ROUND = {"same_way_round", "The same way round",
                              "Two players race and block each other along one track."};
const Group EMPERORS_GAMES = {"emperors_games", "The Emperor's games",
                              "For two. Counters must cross the first half of their way alone."};

void choose_three_or_two_dice(Rules *rules, int choice)
{
    rules->dice = choice == 0 ? 3 : 2;
}

const Option THREE_OR_TWO_DICE = {
    .name = "dice",
    .label = "Dice",
    .description = "How many dice are thrown. The book allows both.",
    .literal = true,
    .values = {"3", "2"},
    .value_labels = {"Three", "Two"},
    .apply = choose_three_or_two_dice,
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

const Source TRANSCRIPTION = {
    "Alfonso X, Libro de los juegos, Escorial MS T-I-6, transcribed by Lloyd A. Kasten, John Nitti and "
    "Wilhelmina Jonxis-Henkemans; in the Old Spanish Textual Archive, eds. F. Gago Jover and F. J. Pueyo "
    "Mena (Hispanic Seminary of Medieval Studies)",
    "https://doi.org/10.5281/zenodo.18931375"};

const Source *const MANUSCRIPT_SOURCES[] = {&TRANSCRIPTION, &DIGITAL_LUDEME_PROJECT, NULL};
