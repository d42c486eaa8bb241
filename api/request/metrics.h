/* What the server counts, in Prometheus's text format. For the HTTP thread alone. */
#pragma once

#include "api/request/route.h"

typedef struct Metrics Metrics;

/* The two gauges must outlive it. */
Metrics *metrics_new(const int *connections, const int *waiters);
void metrics_free(Metrics *metrics);

/* `micros` is NONE for a stream or a long poll, whose time says nothing of our speed. */
void metrics_count(Metrics *metrics, const Route *route, int status, int64_t micros);
void metrics_write(Request *request, GString *out);
