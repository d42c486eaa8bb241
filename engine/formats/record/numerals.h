/* JSON that holds only small numbers, written straight into one raw item. Positions and moves are most of
 * every answer, and as trees they would take two allocations a number. */
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

enum {
    MOST_STACKS = 96, /* in a position that is read, even one that the rules then refuse */
    NUMERALS_SIZE = 4096,
};

/* Set `size` to 0 to begin. It fits the longest list of moves, or any position. */
typedef struct {
    int size;
    char text[NUMERALS_SIZE];
} Numerals;

#define NO_NUMBERS ((const uint8_t[]){0})

/* Appends `pattern`, with each # replaced by the next of `numbers`. A ? is a comma, unless it would
 * come first in a list. */
void numerals_add(Numerals *numerals, const char *pattern, const uint8_t *numbers);

void numerals_add_list(Numerals *numerals, const uint8_t *numbers, int count);
cJSON *numerals_to_json(Numerals *numerals);
