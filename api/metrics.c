#include "api/metrics.h"

#include "api/http/server.h"
#include "api/routes.h"
#include "db/outbox.h"
#include "engine/base/memory.h"

#include <inttypes.h>

static const int64_t BOUNDS_MICROS[] = {500, 1000, 2500, 5000, 10000, 25000, 50000, 100000, 250000, 1000000};

enum { STATUSES = 600 };

struct Metrics {
    Millis started_at;
    int64_t within[COUNT_OF(BOUNDS_MICROS)], timed, total_micros;
    int64_t answers[][STATUSES]; /* by route */
};

Metrics *metrics_new(void)
{
    Metrics *metrics = allocate_zeroed(sizeof *metrics + (size_t)ROUTE_COUNT * sizeof metrics->answers[0]);
    metrics->started_at = wall_clock();
    return metrics;
}

void metrics_count(Metrics *metrics, const Request *answered, int64_t micros)
{
    metrics->answers[answered->route - ROUTES][answered->answer.status]++;
    if (answered->waiter.game)
        return;
    for (int i = 0; i < COUNT_OF(BOUNDS_MICROS); i++)
        metrics->within[i] += micros <= BOUNDS_MICROS[i];
    metrics->timed++;
    metrics->total_micros += micros;
}

static void introduce(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_single(Buffer *out, const char *name, const char *type, const char *help, int64_t value)
{
    introduce(out, name, type, help);
    buffer_printf(out, "%s %" PRId64 "\n", name, value);
}

static void write_answers(const Metrics *metrics, Buffer *out)
{
    const char *name = "tablas_http_requests_total";
    introduce(out, name, "counter", "Requests answered.");
    for (int route = 0; route < ROUTE_COUNT; route++)
        for (int status = 0; status < STATUSES; status++)
            if (metrics->answers[route][status])
                buffer_printf(out, "%s{method=\"%s\",route=\"%s\",status=\"%d\"} %" PRId64 "\n", name,
                              ROUTES[route].method, ROUTES[route].pattern, status,
                              metrics->answers[route][status]);
}

static void write_durations(const Metrics *metrics, Buffer *out)
{
    const char *name = "tablas_http_request_duration_seconds";
    introduce(out, name, "histogram", "Time to answer, leaving out streams and long polls.");
    for (int i = 0; i < COUNT_OF(BOUNDS_MICROS); i++)
        buffer_printf(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", name, (double)BOUNDS_MICROS[i] / 1e6,
                      metrics->within[i]);
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n%s_sum %.6f\n%s_count %" PRId64 "\n", name,
                  metrics->timed, name, (double)metrics->total_micros / 1e6, name, metrics->timed);
}

void metrics_write(Request *request, Buffer *out)
{
    const Api *api = request->api;
    StoreStatus store = store_status(api->store);
    write_answers(api->metrics, out);
    write_durations(api->metrics, out);
    write_single(out, "tablas_http_connections", "gauge", "Open connections.", api->connection_count);
    write_single(out, "tablas_waiters", "gauge", "Open streams and long polls.", api->waiters.count);
    write_single(out, "tablas_events_total", "counter", "Events appended to the log.", store.events);
    write_single(out, "tablas_commits_total", "counter", "Transactions synced.", store.commits);
    write_single(out, "tablas_commit_failures_total", "counter", "Transactions that failed.", store.failures);
    write_single(out, "tablas_writable", "gauge", "Whether the last transaction was synced.", store.healthy);
    write_single(out, "tablas_webhooks_waiting", "gauge", "Webhooks yet to be delivered.",
                 outbox_count(request_db(request)));
    write_single(out, "process_start_time_seconds", "gauge", "When the server started, since 1970.",
                 api->metrics->started_at / SECOND);
}
