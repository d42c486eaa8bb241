#include "api/request/route.h"
#include "api/views/ruleset.h"
#include "engine/rulesets/catalogue.h"

static bool answer_cacheable(Request *request, cJSON *json)
{
    json_write_line(json, request->answer.body);
    return answer_tagged(request, "application/json");
}

static bool list_rulesets(Request *request)
{
    cJSON *json = json_object(), *list = json_put(json, "rulesets", json_array());
    for (int i = 0; RULESETS[i]; i++)
        json_push(list, view_ruleset(&(Variant){RULESETS[i]}));
    return answer_cacheable(request, json);
}

static bool get_ruleset(Request *request)
{
    Variant variant = {ruleset_find(request->parameters[0])};
    if (!variant.ruleset)
        return fail(&request->fault, FAULT_NOT_FOUND, MESSAGE("no_such_ruleset"));
    Field fields[MAX_OPTIONS + 1] = {0};
    for (int i = 0; variant.ruleset->options[i]; i++) {
        const Option *option = variant.ruleset->options[i];
        fields[i] = (Field){option->name, read_word, &variant.choices[i], .words = option->values};
    }
    return request_read_query(request, fields) && answer_cacheable(request, view_ruleset(&variant));
}

const Route RULESETS_ROUTES[] = {
    {"GET", "/v1/rulesets", list_rulesets, ALLOWS_ANONYMOUS},
    {"GET", "/v1/rulesets/{id}", get_ruleset, READS_QUERY | ALLOWS_ANONYMOUS},
    {0},
};
