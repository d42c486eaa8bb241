/* An event's three written forms, all from one table of its fields. */
#pragma once

#include "base/fault.h"
#include "base/json.h"
#include "engine/game/event.h"

typedef enum {
    FORM_PUBLIC, /* as the API and archives show it */
    FORM_HASHED, /* without `hash`, keys sorted: printed, this is RFC 8785 */
    FORM_STORED, /* without `seq`, `type`, `at` and `hash`, which the database keeps in columns */
} EventForm;

/* The JSON may point into `event`, which must outlive it. */
cJSON *event_to_json(const Event *event, EventForm form);
cJSON *events_to_json(const GArray *events);

/* Reads FORM_PUBLIC, which must have exactly the fields of its type. */
bool event_from_json(const cJSON *json, Event *event, Fault *fault);

/* Reads FORM_STORED into an event that has been begun with its type. */
bool event_fields_from_json(const cJSON *json, Event *event, Fault *fault);

/* Compares the fields of two events of one type, and names the first that differs. */
bool event_matches(const Event *event, const Event *expected, Fault *fault);
