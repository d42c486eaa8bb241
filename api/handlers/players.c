#include "db/people/players.h"
#include "api/request/route.h"
#include "db/actions/erasure.h"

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

static bool write_player(Db *db, Request *request)
{
    Account *account = request->state;
    players_create(db, &account->player, &account->token);
    return true;
}

static bool create_player(Request *request)
{
    return read_name(request, begin_account(request)) && request_write(request, write_player, answer_player);
}

static bool get_me(Request *request)
{
    players_find_name(request_db(request), request->player, begin_account(request)->player.name);
    return answer_player(request);
}

static bool write_name(Db *db, Request *request)
{
    return players_rename(db, &((Account *)request->state)->player, &request->fault);
}

static bool rename_me(Request *request)
{
    return read_name(request, begin_account(request)) && request_write(request, write_name, answer_player);
}

static bool write_erasure(Db *db, Request *request)
{
    players_erase(db, request->player);
    return true;
}

static bool erase_me(Request *request)
{
    return request_write(request, write_erasure, answer_done);
}

static const Limit NEW_PLAYERS = {"new players from this address", 200, 600, true};

const Route PLAYERS_ROUTES[] = {
    {"POST", "/v1/players", create_player, READS_BODY, .limit = &NEW_PLAYERS},
    {"GET", "/v1/me", get_me, NEEDS_TOKEN},
    {"PATCH", "/v1/me", rename_me, NEEDS_TOKEN | READS_BODY},
    {"DELETE", "/v1/me", erase_me, NEEDS_TOKEN},
    {0},
};
