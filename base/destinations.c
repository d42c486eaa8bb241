#include "base/destinations.h"

#include <string.h>

/* A name that begins with a dot stands for all the hosts below it. */
static const char *const PUSH_SERVICES[] = {
    "fcm.googleapis.com", "android.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com",
    ".push.apple.com",    ".notify.windows.com",
};

/* The patterns leave no room for a URL parser to see another host: no user, escape or backslash. */
const char *push_service_of(const char *endpoint, char *const *origins)
{
    if (strlen(endpoint) >= ENDPOINT_SIZE ||
        !g_regex_match_simple("^https?://[][a-z0-9.:-]+/[!-~]*\\z", endpoint, 0, 0))
        return NULL;
    const char *start = strchr(endpoint, ':') + strlen("://"), *path = strchr(start, '/');
    g_autofree char *origin = g_strndup(endpoint, (size_t)(path - endpoint));
    for (; origins && *origins; origins++)
        if (strcmp(origin, *origins) == 0)
            return *origins;
    if (!g_regex_match_simple("^https://[a-z0-9][a-z0-9.-]*\\z", origin, 0, 0))
        return NULL;
    const char *host = origin + (start - endpoint);
    for (int i = 0; i < COUNT_OF(PUSH_SERVICES); i++) {
        const char *service = PUSH_SERVICES[i];
        if (*service == '.' ? g_str_has_suffix(host, service) : strcmp(host, service) == 0)
            return service;
    }
    return NULL;
}

#define ATOM "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
#define LABEL "[a-z0-9]([a-z0-9-]*[a-z0-9])?"

bool email_parse(const char *text, char out[EMAIL_SIZE])
{
    char trimmed[4 * EMAIL_SIZE + 1];
    char *at = text_trim(text, EMAIL_SIZE, false, trimmed) == TEXT_OK ? strrchr(trimmed, '@') : NULL;
    g_autofree char *domain = at ? g_hostname_to_ascii(at + 1) : NULL;
    return domain &&
           g_snprintf(out, EMAIL_SIZE, "%.*s@%s", (int)(at - trimmed), trimmed, domain) < EMAIL_SIZE &&
           g_regex_match_simple("^" ATOM "(\\." ATOM ")*@" LABEL "(\\." LABEL ")+\\z", out, 0, 0);
}

bool read_email(const Field *field, const cJSON *value, Fault *fault)
{
    return (cJSON_IsString(value) && email_parse(value->valuestring, field->target)) ||
           fail_field(fault, "", MESSAGE("field_not_email"));
}
