#include "engine/formats/score_sheet/dates.h"

#include <string.h>

static const char *const MONTHS[] = {
    "january|jan", "february|feb", "march|mar",          "april|apr",   "may",          "june|jun",
    "july|jul",    "august|aug",   "september|sept|sep", "october|oct", "november|nov", "december|dec"};
static const char IGNORED_WORDS[] = "st|nd|rd|th|of|the|monday|tuesday|wednesday|thursday|friday|saturday|"
                                    "sunday|mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun";

enum { PARTS = 3, LEAST_YEAR = 1000 };

typedef struct {
    int numbers[PARTS], count;
    int month; /* from 1, if it is given by name */
} Parts;

static bool take_month(Cursor *at, int *month)
{
    for (int i = 0; !*month && i < COUNT_OF(MONTHS); i++)
        if (take_any(at, MONTHS[i]))
            return (*month = i + 1);
    return false;
}

/* A time of day may follow, as spreadsheets add one. */
static bool take_parts(Cursor at, Parts *parts)
{
    while (parts->count + (parts->month > 0) < PARTS && has_more(&at)) {
        if (take_number(&at, &parts->numbers[parts->count]))
            parts->count++;
        else if (!take_month(&at, &parts->month) && !take_any(&at, IGNORED_WORDS) && !take_mark(&at, "/"))
            return false;
    }
    int *numbers = parts->numbers, hour;
    if (parts->count == 1 && !parts->month && numbers[0] >= LEAST_YEAR * 10000)
        *parts = (Parts){{numbers[0] / 10000, numbers[0] / 100 % 100, numbers[0] % 100}, PARTS};
    take_any(&at, "st|nd|rd|th");
    bool more = has_more(&at);
    take_any(&at, "t|at");
    return parts->count + (parts->month > 0) == PARTS &&
           (!more || (take_number(&at, &hour) && take_mark(&at, ":")));
}

bool date_read(Cursor at, char out[DATE_SIZE], Fault *fault)
{
    Parts parts = {0};
    if (!take_parts(at, &parts))
        return refuse_words(at, MESSAGE("sheet_expected_date"), fault);
    const int *numbers = parts.numbers;
    int last = parts.count - 1;
    bool year_first =
        numbers[0] >= LEAST_YEAR || (!parts.month && strspn(at + strspn(at, " "), "0123456789") == 4);
    int year = numbers[year_first ? 0 : last], month = parts.month ? parts.month : numbers[1];
    int day = numbers[year_first ? last : 0];
    if (!year_first && year < LEAST_YEAR)
        return refuse_sheet(fault, MESSAGE("sheet_date_needs_year"));
    g_autofree char *one = g_strdup_printf("%04d-%02d-%02d", year, month, day);
    g_autofree char *other = g_strdup_printf("%04d-%02d-%02d", year, day, month);
    if (!year_first && !parts.month && day <= 12 && month <= 12 && day != month && day && month)
        return refuse_sheet(fault,
                            MESSAGE("sheet_date_ambiguous", ARG_TEXT("one", one), ARG_TEXT("other", other)));
    char *text = !year_first && !parts.month && month > 12 ? other : one;
    return read_date(&(Field){.target = out}, &(cJSON){.type = cJSON_String, .valuestring = text}, fault) ||
           refuse_sheet(fault, MESSAGE("sheet_no_such_day", ARG_TEXT("date", text)));
}
