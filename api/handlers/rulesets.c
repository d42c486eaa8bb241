#include "api/request/gzip.h"
#include "api/request/route.h"
#include "api/views/layout/layout.h"
#include "api/views/ruleset.h"
#include "engine/rulesets/catalogue.h"

static bool answer_cacheable(Request *request, cJSON *json)
{
    json_write_line(json, request->answer.body);
    return answer_compressed(request, "application/json");
}

static bool list_rulesets(Request *request)
{
    cJSON *json = json_object(), *list = json_put(json, "rulesets", json_array());
    for (int i = 0; RULESETS[i]; i++)
        json_push(list, view_ruleset(request->language, &(Variant){RULESETS[i]}));
    return answer_cacheable(request, json);
}

/* Finds the ruleset in the path, and fills `fields` with its options, to be read into `variant`. */
static bool find_variant(Request *request, Variant *variant, Field fields[MAX_OPTIONS])
{
    *variant = (Variant){ruleset_find(request->parameters[0])};
    if (!variant->ruleset)
        return fail(&request->fault, FAULT_NOT_FOUND, MESSAGE("no_such_ruleset"));
    for (int i = 0; variant->ruleset->options[i]; i++) {
        const Option *option = variant->ruleset->options[i];
        fields[i] = (Field){option->name, read_word, &variant->choices[i], .words = option->values};
    }
    return true;
}

static bool get_ruleset(Request *request)
{
    Variant variant;
    Field fields[MAX_OPTIONS + 1] = {0};
    return find_variant(request, &variant, fields) && request_read_query(request, fields) &&
           answer_cacheable(request, view_ruleset(request->language, &variant));
}

static bool get_layout(Request *request)
{
    static const char *const orientations[] = {"landscape", "portrait", NULL};
    Variant variant;
    const char *seat = "0";
    int portrait = 0;
    Field fields[2 + MAX_OPTIONS + 1] = {
        {"orientation", read_word, &portrait, .words = orientations},
        {"seat", read_string, &seat},
    };
    if (!find_variant(request, &variant, fields + 2) || !request_read_query(request, fields))
        return false;
    /* The options decide how many seats there are. */
    Seat viewer = 0;
    const Field seat_field = {"seat", read_decimal, &viewer, .max = variant_rules(&variant).seats - 1};
    return read_decimal_text(&seat_field, seat, &request->fault) &&
           answer_cacheable(request, view_layout(&variant, viewer, portrait));
}

const Route RULESETS_ROUTES[] = {
    {"GET", "/v1/rulesets", list_rulesets, ALLOWS_ANONYMOUS},
    {"GET", "/v1/rulesets/{id}", get_ruleset, READS_QUERY | ALLOWS_ANONYMOUS},
    {"GET", "/v1/rulesets/{id}/layout", get_layout, READS_QUERY | ALLOWS_ANONYMOUS},
    {0},
};
