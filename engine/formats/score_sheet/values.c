#include "engine/formats/score_sheet/values.h"

#include "base/memory.h"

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
    return written + strspn(written, " ");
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
    bool found = take_any(&at, "title|place|date");
    for (Seat seat = 0; !found && ruleset && seat < ruleset->rules.seats; seat++)
        found = take_words(&at, ruleset->rules.seat[seat].label);
    return found && take_mark(&at, ":");
}

/* As in "White: Ana, Black: Beto". */
static bool runs_into_label(const Ruleset *ruleset, const char *text)
{
    Buffer plain = {0};
    plain_spelling(text, &plain);
    Cursor gap = strpbrk(plain.bytes, PADDING);
    while (gap && !starts_with_label(ruleset, gap += strspn(gap, PADDING)))
        gap = strpbrk(gap, PADDING);
    bool found = gap != NULL;
    buffer_free(&plain);
    return found;
}

bool value_needs_quotes(const Ruleset *ruleset, const char *text)
{
    return is_blank(text) || strchr(PADDING, text[strlen(text) - 1]) || quotes_round(text) ||
           runs_into_label(ruleset, text);
}

static bool keep(const char *text, const char *what, char out[DETAILS_TEXT_SIZE], Fault *fault)
{
    TextVerdict verdict = text_trim(text, DETAILS_CHARACTERS, false, out);
    if (verdict == TEXT_TOO_LONG)
        return refuse_sheet(fault, "Shorten %s to %d characters.", what, DETAILS_CHARACTERS);
    return verdict != TEXT_HAS_CONTROL || refuse_sheet(fault, "There is a control character in %s.", what);
}

bool value_read(const Ruleset *ruleset, const char *written, const char *what, char out[DETAILS_TEXT_SIZE],
                Fault *fault)
{
    if (*out)
        return refuse_sheet(fault, "The sheet gives %s twice.", what);
    Buffer text = {0};
    buffer_add_text(&text, written);
    while (text.size && strchr(PADDING, text.bytes[text.size - 1]))
        text.bytes[--text.size] = '\0';
    size_t quote = quotes_round(text.bytes);
    text.bytes[text.size - quote] = '\0';
    bool read = true;
    if (!quote && runs_into_label(ruleset, text.bytes))
        read = refuse_sheet(fault,
                            "Another heading follows %s. Give each a line of its own, or put quotes round "
                            "all that belongs to this one.",
                            what);
    else if (quote || !is_blank(text.bytes))
        read = keep(text.bytes + quote, what, out, fault);
    buffer_free(&text);
    return read;
}
