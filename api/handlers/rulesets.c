#include "api/handlers/handlers.h"

#include "api/views/ruleset.h"
#include "engine/rulesets/catalogue.h"

bool list_rulesets(Request *request)
{
    cJSON *json = json_object(), *list = json_put(json, "rulesets", json_array());
    for (int i = 0; RULESETS[i]; i++)
        json_push(list, view_ruleset(RULESETS[i]));
    return answer_json(request, 200, json);
}

bool get_ruleset(Request *request)
{
    const Ruleset *ruleset = ruleset_find(request->parameters[0]);
    return ruleset
               ? answer_json(request, 200, view_ruleset(ruleset))
               : fail(&request->fault, FAULT_NOT_FOUND, "There is no such ruleset. /v1/rulesets lists them.");
}
