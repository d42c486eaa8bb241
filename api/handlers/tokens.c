#include "api/request/route.h"
#include "db/people/players.h"

static cJSON *view_token(const Token *token)
{
    cJSON *json = json_object();
    json_put(json, "id", json_text(token->id));
    json_put(json, "created_at", json_time(token->created_at));
    return json;
}

static bool write_token(Db *db, Request *request)
{
    return players_require(db, request->player, &request->fault) &&
           tokens_issue(db, request->player, request->state, &request->fault);
}

static bool answer_token(Request *request)
{
    const Token *token = request->state;
    cJSON *json = view_token(token);
    json_put(json, "token", json_word(token->text));
    return answer_json(request, 201, json);
}

static bool issue_token(Request *request)
{
    request_keep(request, sizeof(Token), NULL);
    return request_read_body(request, &(Field){0}) && request_write(request, write_token, answer_token);
}

static bool list_tokens(Request *request)
{
    int limit = DEFAULT_PAGE;
    int64_t cursor[2] = {0};
    const Field query[] = {
        {"limit", read_decimal, &limit, .min = 1, .max = LARGEST_PAGE},
        {"cursor", read_cursor, cursor},
        {0},
    };
    if (!request_read_query(request, query))
        return false;
    cJSON *json = json_object(), *list = json_put(json, "tokens", json_array());
    Token token;
    bool more;
    while ((more = tokens_next(request_db(request), request->player, cursor[0], &token)) && limit-- > 0) {
        json_put(json_push(list, view_token(&token)), "current", json_bool(token.number == request->token));
        cursor[0] = token.number;
    }
    json_put(json, "next", more ? json_cursor(cursor[0], 0) : json_null());
    return answer_json(request, 200, json);
}

static bool write_revocation(Db *db, Request *request)
{
    return tokens_revoke(db, request->player, request->parameters[0], &request->fault);
}

static bool revoke_token(Request *request)
{
    return request_write(request, write_revocation, answer_done);
}

const Route TOKENS_ROUTES[] = {
    {"GET", "/v1/me/tokens", list_tokens, NEEDS_TOKEN | READS_QUERY},
    {"POST", "/v1/me/tokens", issue_token, NEEDS_TOKEN | READS_BODY},
    {"DELETE", "/v1/me/tokens/{id}", revoke_token, NEEDS_TOKEN},
    {0},
};
