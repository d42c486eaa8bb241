/* JSON that holds only small numbers, written straight into one raw item. Positions and moves are most of
 * every answer, and as trees they would take two allocations a number. */
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

enum {
    MAX_STACKS = 96, /* in a position that is read, even one that the rules then refuse */
    RAW_JSON_SIZE = 4096,
};

/* Set `size` to 0 to begin. It fits the longest list of moves, or any position. */
typedef struct {
    int size;
    char text[RAW_JSON_SIZE];
} RawJson;

#define NO_NUMBERS ((const uint8_t[]){0})

/* Appends `pattern`, with each # replaced by the next of `numbers`. A ? is a comma, unless it would
 * come first in a list. */
void raw_json_add(RawJson *json, const char *pattern, const uint8_t *numbers);

void raw_json_add_list(RawJson *json, const uint8_t *numbers, int count);
cJSON *raw_json_finish(RawJson *json);
