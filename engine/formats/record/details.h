/* What people say about a game: where and when it was played, and by whom. It is outside the log. */
#pragma once

#include "base/fields.h"
#include "engine/rules/ruleset.h"

enum {
    DETAILS_CHARACTERS = 80,
    DETAILS_TEXT_SIZE = 4 * DETAILS_CHARACTERS + 1,
    DATE_SIZE = sizeof "2026-01-31",
};

/* "" stands for null, so {0} says nothing. */
typedef struct {
    char title[DETAILS_TEXT_SIZE], place[DETAILS_TEXT_SIZE];
    char date[DATE_SIZE];
    int name_count; /* 0 if there is no list of names */
    char names[MAX_SEATS][DETAILS_TEXT_SIZE];
} Details;

bool details_are_empty(const Details *details);

/* With every field, and the keys sorted: printed, this is RFC 8785. */
cJSON *json_details(const Details *details);

FieldReader read_details; /* Details, replaced whole */
FieldReader read_date;    /* char[DATE_SIZE]: a day of the calendar, as YYYY-MM-DD */

/* Refuses, as the field `details.names`, a list that has not one item for each seat. */
bool details_fit_seats(const Details *details, int seats, Fault *fault);
