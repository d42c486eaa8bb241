#include "api/request/route.h"
#include "engine/base/embedded.h"
#include "engine/base/memory.h"

#include <stdio.h>
#include <string.h>

/* The web client, by its paths in the source, and the OpenAPI document. */
extern const EmbeddedFile SITE_FILES[], OPENAPI_FILE[];

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".json", "application/json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".webmanifest", "application/manifest+json"},
    };
    const char *extension = strrchr(name, '.');
    for (int i = 0; extension && i < COUNT_OF(types); i++)
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static bool answer_file(Request *request, const EmbeddedFile *file, const char *name)
{
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name)
        return fail(&request->fault, FAULT_NOT_FOUND, "There is no such file.");
    answer_header(
        request, "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    /* The address of an unlisted game is the key to it. */
    answer_header(request, "Referrer-Policy", "no-referrer");
    buffer_add(&request->answer.body, file->bytes, file->size);
    return answer_tagged(request, content_type_of(name));
}

static bool get_page(Request *request)
{
    return answer_file(request, SITE_FILES, "web/index.html");
}

static bool get_web_file(Request *request)
{
    char name[sizeof "web/" + PARAMETER_SIZE];
    snprintf(name, sizeof name, "web/%s", request->parameters[0]);
    return answer_file(request, SITE_FILES, name);
}

static bool get_openapi(Request *request)
{
    return answer_file(request, OPENAPI_FILE, "openapi.json");
}

const Route SITE_ROUTES[] = {
    {"GET", "/openapi.json", get_openapi},
    /* Links pick up parameters on their travels, so pages ignore them. */
    {"GET", "/", get_page, READS_QUERY},
    {"GET", "/games/{id}", get_page, READS_QUERY},
    {"GET", "/web/{path}", get_web_file, READS_QUERY},
    {0},
};
