#include "api/handlers/handlers.h"

#include "db/players.h"

typedef struct {
    Player player;
    Token token;
} Account;

static Account *begin_account(Request *request)
{
    Account *account = request_keep(request, sizeof *account, NULL);
    text_copy(account->player.id, ID_SIZE, request->player);
    return account;
}

static bool read_name(Request *request, Account *account)
{
    const Field fields[] = {{"name", read_line, account->player.name, true, .max = NAME_CHARACTERS}, {0}};
    return request_read_body(request, fields);
}

static bool answer_player(Request *request)
{
    const Account *account = request->state;
    bool is_new = account->token.text[0];
    cJSON *json = json_object();
    json_put(json, "id", json_word(account->player.id));
    json_put(json, "name", json_word(account->player.name));
    if (is_new)
        json_put(json, "token", json_word(account->token.text));
    return answer_json(request, is_new ? 201 : 200, json);
}

static bool answer_done(Request *request)
{
    return answer_empty(request, 204);
}

static bool write_player(Db *db, Request *request)
{
    Account *account = request->state;
    players_create(db, &account->player, &account->token);
    return true;
}

bool create_player(Request *request)
{
    return read_name(request, begin_account(request)) && request_write(request, write_player, answer_player);
}

bool get_me(Request *request)
{
    players_find_name(request_db(request), request->player, begin_account(request)->player.name);
    return answer_player(request);
}

static bool write_name(Db *db, Request *request)
{
    return players_rename(db, &((Account *)request->state)->player, &request->fault);
}

bool rename_me(Request *request)
{
    return read_name(request, begin_account(request)) && request_write(request, write_name, answer_player);
}

static bool write_erasure(Db *db, Request *request)
{
    players_erase(db, request->player);
    return true;
}

bool erase_me(Request *request)
{
    return request_write(request, write_erasure, answer_done);
}

static cJSON *view_token(const Token *token)
{
    cJSON *json = json_object();
    json_put(json, "id", json_text(token->id));
    json_put(json, "created_at", json_time(token->created_at));
    return json;
}

static bool write_token(Db *db, Request *request)
{
    return tokens_issue(db, request->player, &((Account *)request->state)->token, &request->fault);
}

static bool answer_token(Request *request)
{
    const Token *token = &((Account *)request->state)->token;
    cJSON *json = view_token(token);
    json_put(json, "token", json_word(token->text));
    return answer_json(request, 201, json);
}

bool issue_token(Request *request)
{
    begin_account(request);
    return request_read_body(request, &(Field){0}) && request_write(request, write_token, answer_token);
}

bool list_tokens(Request *request)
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

bool revoke_token(Request *request)
{
    return request_write(request, write_revocation, answer_done);
}
