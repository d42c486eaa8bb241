/* The free text of a heading's line: a title, a place or a name. `ruleset` is null until the sheet names one.
 */
#pragma once

#include "engine/formats/record/details.h"
#include "engine/formats/score_sheet/lines.h"
#include "engine/rulesets/catalogue.h"

/* What follows the line's label and its colon or dash, as it was written. */
const char *value_find(const Lines *line, Cursor after_label);

typedef enum { VALUE_OF_TITLE, VALUE_OF_PLACE, VALUE_OF_NAME } ValueOf;

/* A blank, as on a printed sheet, leaves `out` empty.  */
bool value_read(const Ruleset *ruleset, const char *written, ValueOf what, char out[DETAILS_TEXT_SIZE],
                Fault *fault);

/* Whether value_read would change or refuse `text` without them. */
bool value_needs_quotes(const Ruleset *ruleset, const char *text);
