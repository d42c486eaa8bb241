#include "api/common/erasure.h"
#include "api/views/people.h"
#include "db/actions/erasure.h"

typedef struct {
    Player player;
    Token token;
} Account;

static Account *begin_account(Request *request)
{
    Account *account = request_new_state(request, sizeof *account, NULL);
    text_copy(account->player.id, ID_SIZE, request->player);
    return account;
}

static Field name_field(Account *account)
{
    return (Field){"name", read_line, account->player.name, true, .max = NAME_CHARACTERS};
}

static bool answer_player(Request *request)
{
    const Account *account = request->state;
    bool is_new = account->token.text[0];
    cJSON *json = view_player(&account->player);
    if (is_new)
        json_put(json, "token", json_word(account->token.text));
    return answer_json(request, is_new ? 201 : 200, json);
}

static bool write_player(Db *db, Request *request)
{
    Account *account = request->state;
    return players_create(db, &account->player, &account->token, &request->fault);
}

static bool check_signup_code(Request *request, const char *given)
{
    static const Limit wrong_codes = {"too_many_wrong_sign_up_codes", 30, 300, true};
    const char *code = request->services->settings.signup_code;
    if (!code)
        return true;
    char typed[4 * LONGEST_SIGNUP_CODE + 1] = "";
    if (text_trim(given, LONGEST_SIGNUP_CODE, false, typed) == TEXT_EMPTY)
        return fail(&request->fault, FAULT_FORBIDDEN, MESSAGE("signup_code_needed"));
    return limits_check_secret(request, &wrong_codes, code, typed, FAULT_FORBIDDEN,
                               MESSAGE("signup_code_wrong"));
}

static bool create_player(Request *request)
{
    Account *account = begin_account(request);
    const char *code = "";
    const Field fields[] = {
        name_field(account),
        {"label", read_line, account->token.label, .max = LABEL_CHARACTERS},
        {"code", read_string, &code},
        {0},
    };
    return request_read_body(request, fields) && check_signup_code(request, code) &&
           request_write(request, write_player, answer_player);
}

static bool get_me(Request *request)
{
    Db *db = request_db(request);
    Player *player = &begin_account(request)->player;
    players_find_name(db, player->id, player->name);
    cJSON *json = view_player(player);
    json_put(json, "suspended", json_bool(players_is_suspended(db, player->id)));
    json_put(json, "inbox", view_inbox(inbox_count(db, player->id)));
    json_put_members(json, view_away(away_of(db, player->id)));
    return answer_json(request, 200, json);
}

static bool write_name(Db *db, Request *request)
{
    return players_rename(db, &((Account *)request->state)->player, &request->fault);
}

static bool rename_me(Request *request)
{
    const Field fields[] = {name_field(begin_account(request)), {0}};
    return request_read_body(request, fields) && request_write(request, write_name, answer_player);
}

static bool write_erasure(Db *db, Request *request)
{
    players_erase(db, request->player);
    return true;
}

static bool erase_me(Request *request)
{
    return erasure_submit(request, request->player, write_erasure);
}

static const Limit NEW_PLAYERS = {"too_many_new_players", 200, 600, true};

const Route PLAYERS_ROUTES[] = {
    {"POST", "/v1/players", create_player, ALLOWS_ANONYMOUS | READS_BODY, .limit = &NEW_PLAYERS},
    {"GET", "/v1/me", get_me, NEEDS_TOKEN | ALLOWS_SUSPENDED},
    {"PATCH", "/v1/me", rename_me, NEEDS_TOKEN | READS_BODY, .limit = &SMALL_CHANGES},
    {"DELETE", "/v1/me", erase_me, NEEDS_TOKEN | ALLOWS_SUSPENDED},
    {0},
};
