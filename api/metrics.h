/* What the server counts, in Prometheus's text format. For the HTTP thread alone. */
#pragma once

#include "api/request.h"

typedef struct Metrics Metrics;

/* Release it with free. */
Metrics *metrics_new(void);

void metrics_count(Metrics *metrics, const Request *answered, int64_t micros);
void metrics_write(Request *request, Buffer *out);
