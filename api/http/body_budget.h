/* Bodies on their way in and out each have a budget of memory for the whole server, so that slow clients
 * cannot exhaust it. For the HTTP thread alone. */
#pragma once

#include "api/http/census.h"
#include "api/http/exchange.h"

typedef struct {
    size_t uploads, answers;
    Census uploads_by_address, answers_by_address;
} BodyBudget;

/* It must be all zero. */
void budget_open(BodyBudget *budget);

/* Adds to the request's body, or refuses. */
bool budget_add_upload(BodyBudget *budget, Exchange *exchange, const char *bytes, size_t size);

/* Frees the body, parsed and not, and gives its share back. */
void budget_drop_upload(BodyBudget *budget, Exchange *exchange);

/* Frees all but the answer, and counts that. If it is large and there is no room, it is refused. */
void budget_keep_only_answer(BodyBudget *budget, Exchange *exchange);

void budget_drop_all(BodyBudget *budget, Exchange *exchange);
