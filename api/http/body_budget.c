#include "api/http/body_budget.h"

/* What is small is never refused, so that play goes on whatever others are holding. */
enum {
    SMALL_UPLOAD = 4 * 1024,
    SMALL_ANSWER = 16 * 1024,
    UPLOADS_BUDGET = 64 * 1024 * 1024,
    ANSWERS_BUDGET = 128 * 1024 * 1024,
};

/* One address may hold half of either. */
static bool has_room(const HeldBytes *held, const Request *request, size_t size, size_t budget)
{
    return held->total + size <= budget &&
           (request->services->settings.no_rate_limit ||
            (size_t)address_count(held->by_address, request->client) + size <= budget / 2);
}

static void add_held(HeldBytes *held, const Request *request, int bytes)
{
    held->total += (size_t)bytes;
    if (bytes)
        address_count_add(held->by_address, request->client, bytes);
}

void budget_open(BodyBudget *budget)
{
    *budget = (BodyBudget){{0, g_hash_table_new(NULL, NULL)}, {0, g_hash_table_new(NULL, NULL)}};
}

void budget_close(BodyBudget *budget)
{
    g_hash_table_unref(budget->uploads.by_address);
    g_hash_table_unref(budget->answers.by_address);
}

bool budget_add_upload(BodyBudget *budget, Request *request, const char *bytes, size_t size)
{
    if (request->upload_bytes + size > SMALL_UPLOAD &&
        !has_room(&budget->uploads, request, size, UPLOADS_BUDGET))
        return fail(&request->fault, FAULT_UNAVAILABLE, MESSAGE("too_many_large_bodies"));
    g_string_append_len(request->body, bytes, (gssize)size);
    request->upload_bytes += size;
    add_held(&budget->uploads, request, (int)size);
    return true;
}

void budget_drop_upload(BodyBudget *budget, Request *request)
{
    request_drop_body(request);
    add_held(&budget->uploads, request, -(int)request->upload_bytes);
    request->upload_bytes = 0;
}

/* The answer to a change is never refused: the change has been made. */
void budget_keep_only_answer(BodyBudget *budget, Request *request)
{
    budget_drop_upload(budget, request);
    if (!request->answer.streams)
        request_drop_state(request);
    size_t size = request->answer.body->len;
    if (size > SMALL_ANSWER && request_is_read_only(request) &&
        !has_room(&budget->answers, request, size, ANSWERS_BUDGET)) {
        request_drop_answer(request);
        fail(&request->fault, FAULT_UNAVAILABLE, MESSAGE("too_many_large_answers"));
        return;
    }
    request->answer_bytes = size;
    add_held(&budget->answers, request, (int)size);
}

void budget_drop_all(BodyBudget *budget, Request *request)
{
    budget_drop_upload(budget, request);
    add_held(&budget->answers, request, -(int)request->answer_bytes);
}
