/* What the operator can do about a game and its chat. */
#include "api/common/game_access.h"
#include "api/views/game.h"
#include "api/views/people.h"
#include "db/actions/edits.h"
#include "db/people/operator_log.h"

static bool show_game(Request *request)
{
    StoredGame stored;
    if (!load_game(request, request_db(request), &stored))
        return false;
    games_load_names(request_db(request), &stored);
    return answer_json(request, 200, view_game(&stored, store_settings(request->services->store)));
}

static bool write_ending(Db *db, Request *request)
{
    StoredGame stored;
    g_autoptr(GArray) events = events_new();
    Command command = command_new(COMMAND_CALL_OFF, "");
    bool ended =
        load_game(request, db, &stored) && commands_apply(db, &stored, &command, events, &request->fault);
    if (ended)
        operator_log_add(db, "end-game", NULL, stored.id, 0);
    return ended;
}

static bool end_game(Request *request)
{
    return request_read_body(request, &(Field){0}) && request_write(request, write_ending, show_game);
}

static bool write_unlisting(Db *db, Request *request)
{
    StoredGame stored;
    if (!load_game(request, db, &stored))
        return false;
    games_unlist(db, &stored);
    operator_log_add(db, "unlist", NULL, stored.id, 0);
    return true;
}

static bool unlist_game(Request *request)
{
    return request_read_body(request, &(Field){0}) && request_write(request, write_unlisting, show_game);
}

static bool list_messages(Request *request)
{
    int after = 0, limit = DEFAULT_PAGE;
    const Field query[] = {
        {"after", read_decimal, &after, .max = INT_MAX},
        {"limit", read_decimal, &limit, .min = 1, .max = LARGEST_PAGE},
        {0},
    };
    ChatReader reader = {.player = ""};
    return request_read_query(request, query) &&
           games_find(request_db(request), request->parameters[0], &reader.game, &request->fault) &&
           answer_json(request, 200, view_chat(request_db(request), &reader, after, limit));
}

static bool write_deletion(Db *db, Request *request)
{
    const char *id = request->parameters[0];
    GameNumber game;
    ChatMessage message;
    if (!games_find(db, id, &game, &request->fault))
        return false;
    if (!messages_find(db, game, *(int *)request->state, &message))
        return fail(&request->fault, FAULT_NOT_FOUND, MESSAGE("no_such_message"));
    messages_erase(db, game, message.seq);
    operator_log_add(db, "delete-message", message.player, id, message.seq);
    return true;
}

static bool delete_message(Request *request)
{
    const Field seq = {"seq", read_decimal, request_new_state(request, sizeof(int), NULL), .min = 1,
                       .max = INT_MAX};
    if (!read_decimal(&seq, &(cJSON){.valuestring = request->parameters[1]}, &request->fault))
        return fail_within(&request->fault, "seq");
    return request_write(request, write_deletion, answer_done);
}

const Route ADMIN_GAMES_ROUTES[] = {
    {"GET", "/v1/admin/games/{id}", show_game, NEEDS_OPERATOR},
    {"POST", "/v1/admin/games/{id}/end", end_game, NEEDS_OPERATOR | READS_BODY},
    {"POST", "/v1/admin/games/{id}/unlist", unlist_game, NEEDS_OPERATOR | READS_BODY},
    {"GET", "/v1/admin/games/{id}/messages", list_messages, NEEDS_OPERATOR | READS_QUERY},
    {"DELETE", "/v1/admin/games/{id}/messages/{seq}", delete_message, NEEDS_OPERATOR},
    {0},
};
