#include "service/background/litestream.h"

#include "engine/base/memory.h"
#include "system/clock.h"
#include "system/logging.h"

#include <curl/curl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* Its first copy is of the whole database. */
#define FIRST_PATIENCE (600 * SECOND)
#define PATIENCE (10 * SECOND)
#define REST_AFTER_HANG (60 * SECOND)

struct Litestream {
    CURL *curl;
    Buffer request, answer;
    bool asked, failing;
    Millis resting_until;
};

static size_t keep_answer(const char *bytes, size_t size, size_t count, void *answer)
{
    buffer_add(answer, bytes, size * count);
    return size * count;
}

Litestream *litestream_new(const char *socket, const char *database)
{
    Litestream *litestream = allocate_zeroed(sizeof *litestream);
    /* It knows a database by its absolute path, with links unresolved. */
    char folder[PATH_MAX];
    Buffer path = {0};
    if (database[0] != '/' && getcwd(folder, sizeof folder))
        buffer_printf(&path, "%s/", folder);
    buffer_add_text(&path, database);
    cJSON *json = json_object();
    json_put(json, "path", json_word(path.bytes));
    json_write(json, &litestream->request);
    buffer_free(&path);

    curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL *curl = litestream->curl = allocated(curl_easy_init());
    curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH, socket);
    curl_easy_setopt(curl, CURLOPT_URL, "http://localhost/sync");
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, litestream->request.bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_answer);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &litestream->answer);
    return litestream;
}

void litestream_free(Litestream *litestream)
{
    if (!litestream)
        return;
    curl_easy_cleanup(litestream->curl);
    curl_global_cleanup();
    buffer_free(&litestream->request);
    buffer_free(&litestream->answer);
    free(litestream);
}

bool litestream_copy_wal(void *context)
{
    Litestream *litestream = context;
    if (steady_clock() < litestream->resting_until)
        return false;
    litestream->answer.size = 0;
    buffer_add_text(&litestream->answer, "");
    curl_easy_setopt(litestream->curl, CURLOPT_TIMEOUT_MS,
                     (long)(litestream->asked ? PATIENCE : FIRST_PATIENCE));
    litestream->asked = true;
    CURLcode outcome = curl_easy_perform(litestream->curl);
    long status = 0;
    curl_easy_getinfo(litestream->curl, CURLINFO_RESPONSE_CODE, &status);
    bool copied = outcome == CURLE_OK && status == 200;
    if (outcome == CURLE_OPERATION_TIMEDOUT)
        litestream->resting_until = steady_clock() + REST_AFTER_HANG;
    if (!copied && !litestream->failing)
        logging_say("error", "copy_failed", "Play goes on, but Litestream is not copying it: %.200s",
                    outcome ? curl_easy_strerror(outcome) : litestream->answer.bytes);
    if (copied && litestream->failing)
        logging_say("info", "copy_recovered", "Litestream is copying again.");
    litestream->failing = !copied;
    return copied;
}
