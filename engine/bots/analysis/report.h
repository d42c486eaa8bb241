/* A finished analysis, written out for programs or for people. */
#pragma once

#include "base/json.h"
#include "engine/bots/analysis/analysis.h"

/* A chance to four decimal places. Only a certainty shows as 0 or 1. */
cJSON *json_chance(double chance);

/* Appends {turns, seats} as one line. */
void report_write_json(const Analysis *analysis, GString *out);

/* Appends a line for each turn, and then each seat's error and luck. */
void report_write_table(const Analysis *analysis, GString *out);
