#include "api/http/holdings.h"

#include "api/http/server.h"

#include <stdlib.h>
#include <string.h>

/* What is small is never refused, so that play goes on whatever others are holding. */
enum {
    SMALL_UPLOAD = 4 * 1024,
    SMALL_ANSWER = 16 * 1024,
    UPLOADS_BUDGET = 64 * 1024 * 1024,
    ANSWERS_BUDGET = 128 * 1024 * 1024,
};

bool holdings_add_upload(Request *request, const char *bytes, size_t size)
{
    Api *api = request->api;
    if (request->upload_share + size > SMALL_UPLOAD && api->uploads_held + size > UPLOADS_BUDGET)
        return fail(&request->fault, FAULT_UNAVAILABLE,
                    "Too many large bodies are arriving at once. Try again shortly.");
    buffer_add(&request->body, bytes, size);
    request->upload_share += size;
    api->uploads_held += size;
    return true;
}

void holdings_drop_upload(Request *request)
{
    buffer_free(&request->body);
    cJSON_Delete(request->json);
    request->json = NULL;
    request->api->uploads_held -= request->upload_share;
    request->upload_share = 0;
}

static void drop_state(Request *request)
{
    if (request->state && request->release)
        request->release(request->state);
    free(request->state);
    request->state = NULL;
}

static void drop_answer(Request *request)
{
    Answer *answer = &request->answer;
    while (answer->header_count)
        free(answer->headers[--answer->header_count].value);
    buffer_free(&answer->body);
}

/* The answer to a change is never refused: the change has been made. */
void holdings_keep_only_answer(Request *request)
{
    Api *api = request->api;
    holdings_drop_upload(request);
    if (!request->answer.streams)
        drop_state(request);
    size_t size = request->answer.body.size;
    if (size > SMALL_ANSWER && api->answers_held + size > ANSWERS_BUDGET &&
        strcmp(request->method, "GET") == 0) {
        drop_answer(request);
        fail(&request->fault, FAULT_UNAVAILABLE,
             "Too many large answers are being sent at once. Try again shortly.");
        return;
    }
    request->answer_share = size;
    api->answers_held += size;
}

void holdings_free(Request *request)
{
    holdings_drop_upload(request);
    drop_state(request);
    drop_answer(request);
    request->api->answers_held -= request->answer_share;
    cJSON_Delete(request->query);
    free(request);
}
