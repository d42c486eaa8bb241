#include "api/request/metrics.h"
#include "api/request/route.h"

static bool get_health(Request *request)
{
    StoreStatus status = store_status(request->services->store);
    if (!status.healthy) {
        request->fault = status.failure;
        return fail_because(&request->fault, FAULT_UNAVAILABLE, MESSAGE("writes_failing"));
    }
    cJSON *json = json_object();
    json_put(json, "status", json_word("ok"));
    json_put(json, "version", json_word(TABLAS_VERSION));
    return answer_json(request, 200, json);
}

static bool get_metrics(Request *request)
{
    metrics_write(request, request->answer.body);
    return answer_as(request, "text/plain; version=0.0.4; charset=utf-8");
}

const Route HEALTH_ROUTES[] = {
    {"GET", "/healthz", get_health},
    {"GET", "/metrics", get_metrics},
    {0},
};
