#include "db/people/away.h"
#include "api/request/route.h"
#include "db/actions/deadline_updates.h"

#include <string.h>
#include <time.h>

/* Any RFC 3339 time, since this one is not hashed: the fraction is optional, and the zone need not be UTC. */
static bool parse_time(const char *text, Millis *at)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(text, NULL);
    if (time)
        *at = g_date_time_to_unix(time) * SECOND + g_date_time_get_microsecond(time) / 1000;
    return time != NULL;
}

static bool read_until(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && parse_time(value->valuestring, field->target)) ||
           fail_field(fault, "", MESSAGE("field_not_zoned_time"));
}

/* The player's first games follow at once, which for most is all of them. */
static bool write_leaving(Db *db, Request *request)
{
    return away_set(db, request->player, *(Millis *)request->state, &request->fault) &&
           deadline_updates_for_absence(db, request->player, &request->fault);
}

static bool write_return(Db *db, Request *request)
{
    away_end(db, request->player);
    return deadline_updates_for_absence(db, request->player, &request->fault);
}

static bool answer_away(Request *request)
{
    Away away = away_of(request_db(request), request->player);
    cJSON *json = json_object();
    json_put(json, "away_until", json_time(away.until));
    json_put(json, "away_days_left", json_int(away.days_left));
    return answer_json(request, 200, json);
}

static bool go_away(Request *request)
{
    Millis *until = request_new_state(request, sizeof *until, NULL);
    const Field fields[] = {{"until", read_until, until, true}, {0}};
    return request_read_body(request, fields) && request_write(request, write_leaving, answer_away);
}

static bool come_back(Request *request)
{
    return request_write(request, write_return, answer_away);
}

static const Limit ABSENCES = {"too_many_changes_to_time_away", 30, 60};

const Route AWAY_ROUTES[] = {
    {"PUT", "/v1/me/away", go_away, NEEDS_TOKEN | READS_BODY, .limit = &ABSENCES},
    {"DELETE", "/v1/me/away", come_back, NEEDS_TOKEN},
    {0},
};
