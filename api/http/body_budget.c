#include "api/http/body_budget.h"

/* What is small is never refused, so that play goes on whatever others are holding. */
enum {
    SMALL_UPLOAD = 4 * 1024,
    SMALL_ANSWER = 16 * 1024,
    UPLOADS_BUDGET = 64 * 1024 * 1024,
    ANSWERS_BUDGET = 128 * 1024 * 1024,
};

bool budget_add_upload(BodyBudget *budget, Exchange *exchange, const char *bytes, size_t size)
{
    if (exchange->upload_share + size > SMALL_UPLOAD && budget->uploads + size > UPLOADS_BUDGET)
        return fail(&exchange->request.fault, FAULT_UNAVAILABLE,
                    "Too many large bodies are arriving at once. Try again shortly.");
    buffer_add(&exchange->request.body, bytes, size);
    exchange->upload_share += size;
    budget->uploads += size;
    return true;
}

void budget_drop_upload(BodyBudget *budget, Exchange *exchange)
{
    buffer_free(&exchange->request.body);
    cJSON_Delete(exchange->request.json);
    exchange->request.json = NULL;
    budget->uploads -= exchange->upload_share;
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
    if (size > SMALL_ANSWER && budget->answers + size > ANSWERS_BUDGET && request_only_reads(request)) {
        course_drop_answer(request);
        fail(&request->fault, FAULT_UNAVAILABLE,
             "Too many large answers are being sent at once. Try again shortly.");
        return;
    }
    exchange->answer_share = size;
    budget->answers += size;
}

void budget_drop_all(BodyBudget *budget, Exchange *exchange)
{
    budget_drop_upload(budget, exchange);
    course_drop_state(&exchange->request);
    course_drop_answer(&exchange->request);
    budget->answers -= exchange->answer_share;
}
