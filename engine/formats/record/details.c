#include "engine/formats/record/details.h"

#include <stdlib.h>
#include <string.h>

bool details_are_empty(const Details *details)
{
    return !details->title[0] && !details->place[0] && !details->date[0] && !details->name_count;
}

cJSON *json_details(const Details *details)
{
    cJSON *json = json_object();
    json_put(json, "date", json_text(details->date));
    cJSON *names = json_put(json, "names", details->name_count ? json_array() : json_null());
    for (Seat seat = 0; seat < details->name_count; seat++)
        json_push(names, json_text(details->names[seat]));
    json_put(json, "place", json_text(details->place));
    json_put(json, "title", json_text(details->title));
    return json;
}

static bool is_date(const char *text)
{
    static const char shape[DATE_SIZE] = "0000-00-00";
    for (int i = 0; i < DATE_SIZE; i++)
        if (shape[i] == '0' ? text[i] < '0' || text[i] > '9' : text[i] != shape[i])
            return false;
    long year = strtol(text, NULL, 10), month = strtol(text + 5, NULL, 10), day = strtol(text + 8, NULL, 10);
    return g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year);
}

bool read_date(const Field *field, const cJSON *value, Fault *fault)
{
    if (!cJSON_IsString(value) || !is_date(value->valuestring))
        return fail_field(fault, "", MESSAGE("field_not_date"));
    text_copy(field->target, DATE_SIZE, value->valuestring);
    return true;
}

static bool read_seat_name(void *target, int index, const cJSON *item, Fault *fault)
{
    Details *details = target;
    details->name_count = index + 1;
    return cJSON_IsNull(item) ||
           read_line(&(Field){.target = details->names[index], .max = DETAILS_CHARACTERS}, item, fault);
}

static bool read_seat_names(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(field, value, read_seat_name, fault);
}

bool read_details(const Field *field, const cJSON *value, Fault *fault)
{
    Details *details = field->target;
    *details = (Details){0};
    const Field fields[] = {
        {"title", read_line, details->title, .max = DETAILS_CHARACTERS},
        {"place", read_line, details->place, .max = DETAILS_CHARACTERS},
        {"date", read_date, details->date},
        {"names", read_seat_names, details, .min = 1, .max = MAX_SEATS},
        {0},
    };
    return fields_read(value, fields, fault);
}

bool details_fit_seats(const Details *details, int seats, Fault *fault)
{
    return !details->name_count || details->name_count == seats ||
           fail_field(fault, "details.names", MESSAGE("names_do_not_fit_seats", ARG_INT("seats", seats)));
}
