#include "api/request/route.h"
#include "db/games/signing_key.h"

static bool describe_server(Request *request)
{
    const ApiSettings *settings = &request->services->settings;
    char key[DIGEST_HEX_SIZE];
    signing_public_key(request_db(request), key);
    cJSON *json = json_object();
    json_put(json, "version", json_word(TABLAS_VERSION));
    json_put(json, "public_key", json_text(key));
    json_put(json, "signup", json_word(settings->signup_code ? "code" : "open"));
    json_put(json, "private", json_bool(settings->is_private));
    return answer_json(request, 200, json);
}

const Route SERVER_ROUTES[] = {
    {"GET", "/v1/server", describe_server, ALLOWS_ANONYMOUS},
    {0},
};
