#include "db/games/messages.h"
#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "db/people/players.h"

static cJSON *view_message(const Message *message)
{
    cJSON *json = json_object();
    json_put(json, "seq", json_int(message->seq));
    json_put(json, "player", json_text(message->player));
    json_put(json, "name", json_text(message->name));
    json_put(json, "text", json_text(message->text));
    json_put(json, "at", json_time(message->at));
    return json;
}

static bool list_messages(Request *request)
{
    int after = 0, limit = DEFAULT_PAGE, wait = 0;
    const Field query[] = {
        {"after", read_decimal, &after, .max = INT_MAX},
        {"limit", read_decimal, &limit, .min = 1, .max = LARGEST_PAGE},
        {"wait", read_decimal, &wait, .max = LONGEST_WAIT},
        {0},
    };
    Db *db = request_db(request);
    StoredGame stored;
    if (!request_read_query(request, query) || !load_game(request, db, &stored) ||
        !messages_allow(&stored, request->player, &request->fault))
        return false;
    int since = game_seated_since(&stored.game, request->player);
    Message message;
    bool more = messages_next(db, stored.number, since, after, &message);
    if (!more && request_may_wait(request, wait))
        return request_wait(request, stored.number, wait);
    cJSON *json = json_object(), *list = json_put(json, "messages", json_array());
    for (; more && limit > 0; limit--) {
        json_push(list, view_message(&message));
        more = messages_next(db, stored.number, since, message.seq, &message);
    }
    json_put(json, "more", json_bool(more));
    return answer_json(request, 200, json);
}

static bool write_message(Db *db, Request *request)
{
    StoredGame stored;
    if (!players_require(db, request->player, &request->fault) || !load_game(request, db, &stored) ||
        !messages_allow(&stored, request->player, &request->fault))
        return false;
    int seq = messages_post(db, &stored, request->player, request->state);
    request->receipt = (Receipt){201, stored.number, seq - 1, seq};
    return true;
}

static bool answer_message(Request *request)
{
    const Receipt *receipt = &request->receipt;
    Message message;
    if (!messages_next(request_db(request), receipt->game, 0, receipt->after_seq, &message) ||
        message.seq != receipt->last_seq)
        return fail(&request->fault, FAULT_UNKNOWN_PLAYER,
                    "This player has been erased, and the message too.");
    return answer_json(request, receipt->outcome, view_message(&message));
}

static bool post_message(Request *request)
{
    char *text = request_keep(request, sizeof((Message){0}.text), NULL);
    const Field fields[] = {{"text", read_lines, text, true, .max = MESSAGE_CHARACTERS}, {0}};
    return request_read_body(request, fields) && request_write(request, write_message, answer_message);
}

static const Limit MESSAGES = {"messages", 60, 1800};

const Route MESSAGES_ROUTES[] = {
    {"GET", "/v1/games/{id}/messages", list_messages, NEEDS_TOKEN | READS_QUERY},
    {"POST", "/v1/games/{id}/messages", post_message, CHANGES_GAME, .limit = &MESSAGES},
    {0},
};
