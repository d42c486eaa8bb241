/* libmicrohttpd's callbacks: from a connection's first byte to a whole, well-framed request, and
 * clearing up after it. */
#pragma once

#include "api/api.h"

#include <microhttpd.h>

enum MHD_Result intake_receive(void *api, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_size, void **slot);
void intake_complete(void *context, struct MHD_Connection *connection, void **slot,
                     enum MHD_RequestTerminationCode how);
void intake_track_connection(void *context, struct MHD_Connection *connection, void **slot,
                             enum MHD_ConnectionNotificationCode change);
size_t intake_keep_escaped(void *unused, struct MHD_Connection *connection, char *text);

/* Closes connections that have taken too long to send a request. */
void intake_drop_overdue(Api *api, Millis now);

int intake_socket(struct MHD_Connection *connection);
