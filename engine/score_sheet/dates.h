/* Dates as people write them. */
#pragma once

#include "engine/record/details.h"
#include "engine/score_sheet/lines.h"

/* Reads the rest of a line as YYYY-MM-DD. Refuses one that could be either of two days. */
bool date_read(Cursor at, char out[DATE_SIZE], Fault *fault);
