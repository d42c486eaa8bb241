/* Dates as people write them. */
#pragma once

#include "engine/formats/record/details.h"
#include "engine/formats/score_sheet/lines.h"

/* Reads the rest of a line as YYYY-MM-DD. Refuses one that could be either of two days. */
bool date_read(Cursor at, char out[DATE_SIZE], Fault *fault);
