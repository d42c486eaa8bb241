#include "engine/formats/score_sheet/values.h"

#include <string.h>

/* A spreadsheet pads a row with its separator. */
static const char PADDING[] = " ,;";

const char *value_find(const Lines *line, Cursor after_label)
{
    Cursor aside = after_label; /* as in "Spring (green): Ana" */
    if (take_mark(&aside, "(") && strstr(aside, "):"))
        after_label = strstr(aside, "):") + 1;
    take_mark(&after_label, ":,;=-");
    const char *written = lines_as_written(line, after_label);
    return written + strspn(written, PADDING);
}

/* The size of each of the quotes round `text`, or 0. */
static size_t quotes_round(const char *text)
{
    static const char *const PAIRS[][2] = {{"\"", "\""}, {"“", "”"}};
    size_t length = strlen(text);
    for (int i = 0; i < COUNT_OF(PAIRS); i++) {
        size_t size = strlen(PAIRS[i][0]);
        if (length >= 2 * size && strncmp(text, PAIRS[i][0], size) == 0 &&
            strcmp(text + length - size, PAIRS[i][1]) == 0)
            return size;
    }
    return 0;
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, "_ ")];
}

static bool starts_with_label(const Ruleset *ruleset, Cursor at)
{
    bool found = take_any(&at, "title") || take_any(&at, "place") || take_any(&at, "date");
    for (Seat seat = 0; !found && ruleset && seat < ruleset->rules.seats; seat++)
        found = take_any(&at, ruleset->rules.seat[seat].label);
    return found && take_mark(&at, ":");
}

/* As in "White: Ana, Black: Beto". */
static bool runs_into_label(const Ruleset *ruleset, const char *text)
{
    g_autofree char *plain = plain_spelling(text);
    Cursor gap = strpbrk(plain, PADDING);
    while (gap && !starts_with_label(ruleset, gap += strspn(gap, PADDING)))
        gap = strpbrk(gap, PADDING);
    return gap != NULL;
}

bool value_needs_quotes(const Ruleset *ruleset, const char *text)
{
    return is_blank(text) || strchr(PADDING, *text) || strchr(PADDING, text[strlen(text) - 1]) ||
           quotes_round(text) || runs_into_label(ruleset, text);
}

static const struct {
    const char *too_long, *has_control, *twice, *runs_on;
} REFUSALS[] = {
    [VALUE_OF_TITLE] = {"sheet_title_too_long", "sheet_title_has_control", "sheet_title_twice",
                        "sheet_title_runs_on"},
    [VALUE_OF_PLACE] = {"sheet_place_too_long", "sheet_place_has_control", "sheet_place_twice",
                        "sheet_place_runs_on"},
    [VALUE_OF_NAME] = {"sheet_name_too_long", "sheet_name_has_control", "sheet_name_twice",
                       "sheet_name_runs_on"},
};

static bool keep(const char *text, ValueOf what, char out[DETAILS_TEXT_SIZE], Fault *fault)
{
    TextVerdict verdict = text_trim(text, DETAILS_CHARACTERS, false, out);
    if (verdict == TEXT_TOO_LONG)
        return refuse_sheet(fault, MESSAGE(REFUSALS[what].too_long, ARG_INT("max", DETAILS_CHARACTERS)));
    return verdict != TEXT_HAS_CONTROL || refuse_sheet(fault, MESSAGE(REFUSALS[what].has_control));
}

bool value_read(const Ruleset *ruleset, const char *written, ValueOf what, char out[DETAILS_TEXT_SIZE],
                Fault *fault)
{
    if (*out)
        return refuse_sheet(fault, MESSAGE(REFUSALS[what].twice));
    g_autoptr(GString) text = g_string_new(written);
    while (text->len && strchr(PADDING, text->str[text->len - 1]))
        g_string_truncate(text, text->len - 1);
    size_t quote = quotes_round(text->str);
    text->str[text->len - quote] = '\0';
    if (!quote && runs_into_label(ruleset, text->str))
        return refuse_sheet(fault, MESSAGE(REFUSALS[what].runs_on));
    return (!quote && is_blank(text->str)) || keep(text->str + quote, what, out, fault);
}
