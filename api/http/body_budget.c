#include "api/http/body_budget.h"

/* What is small is never refused, so that play goes on whatever others are holding. */
enum {
    SMALL_UPLOAD = 4 * 1024,
    SMALL_ANSWER = 16 * 1024,
    UPLOADS_BUDGET = 64 * 1024 * 1024,
    ANSWERS_BUDGET = 128 * 1024 * 1024,
};

/* One address may hold half of either. */
static bool has_room(const Request *request, size_t held, int held_by_address, size_t size, size_t budget)
{
    return held + size <= budget &&
           (request->services->settings.no_rate_limit || (size_t)held_by_address + size <= budget / 2);
}

void budget_open(BodyBudget *budget)
{
    census_open(&budget->uploads_by_address);
    census_open(&budget->answers_by_address);
}

bool budget_add_upload(BodyBudget *budget, Exchange *exchange, const char *bytes, size_t size)
{
    int *of_address = census_count_of(&budget->uploads_by_address, &exchange->request.address);
    if (exchange->upload_share + size > SMALL_UPLOAD &&
        !has_room(&exchange->request, budget->uploads, *of_address, size, UPLOADS_BUDGET))
        return fail(&exchange->request.fault, FAULT_UNAVAILABLE,
                    "Too many large bodies are arriving at once. Try again shortly.");
    buffer_add(&exchange->request.body, bytes, size);
    exchange->upload_share += size;
    budget->uploads += size;
    *of_address += (int)size;
    return true;
}

void budget_drop_upload(BodyBudget *budget, Exchange *exchange)
{
    buffer_free(&exchange->request.body);
    cJSON_Delete(exchange->request.json);
    exchange->request.json = NULL;
    budget->uploads -= exchange->upload_share;
    *census_count_of(&budget->uploads_by_address, &exchange->request.address) -= (int)exchange->upload_share;
    exchange->upload_share = 0;
}

/* The answer to a change is never refused: the change has been made. */
void budget_keep_only_answer(BodyBudget *budget, Exchange *exchange)
{
    Request *request = &exchange->request;
    budget_drop_upload(budget, exchange);
    if (!request->answer.streams)
        course_drop_state(request);
    size_t size = request->answer.body.size;
    int *of_address = census_count_of(&budget->answers_by_address, &request->address);
    if (size > SMALL_ANSWER && request_only_reads(request) &&
        !has_room(request, budget->answers, *of_address, size, ANSWERS_BUDGET)) {
        course_drop_answer(request);
        fail(&request->fault, FAULT_UNAVAILABLE,
             "Too many large answers are being sent at once. Try again shortly.");
        return;
    }
    exchange->answer_share = size;
    budget->answers += size;
    *of_address += (int)size;
}

void budget_drop_all(BodyBudget *budget, Exchange *exchange)
{
    budget_drop_upload(budget, exchange);
    course_drop_state(&exchange->request);
    course_drop_answer(&exchange->request);
    budget->answers -= exchange->answer_share;
    *census_count_of(&budget->answers_by_address, &exchange->request.address) -= (int)exchange->answer_share;
}
