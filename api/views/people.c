#include "api/views/people.h"

#include "db/people/emails.h"

cJSON *view_player(const Player *player)
{
    cJSON *json = json_object();
    json_put(json, "id", json_text(player->id));
    json_put(json, "name", json_text(player->name));
    return json;
}

cJSON *view_inbox(InboxCounts counts)
{
    cJSON *json = json_object();
    json_put(json, "turns", json_int(counts.turns));
    json_put(json, "challenges", json_int(counts.challenges));
    return json;
}

cJSON *view_link(const Link *link)
{
    cJSON *json = json_object();
    json_put(json, "code", json_text(link->code));
    json_put(json, "expires_at", json_time(link->expires_at));
    return json;
}

cJSON *view_away(Away away)
{
    cJSON *json = json_object();
    json_put(json, "away_until", json_time(away.until));
    json_put(json, "away_days_left", json_int(away.days_left));
    return json;
}

cJSON *view_email(Db *db, const char *player)
{
    Email confirmed = {0}, waiting;
    bool has_confirmed = emails_find(db, player, true, &confirmed);
    bool is_waiting = emails_find(db, player, false, &waiting);
    if (!has_confirmed && !is_waiting)
        return json_null();
    cJSON *json = json_object();
    json_put(json, "address", json_text(is_waiting ? waiting.address : confirmed.address));
    json_put(json, "confirmed", json_bool(!is_waiting));
    json_put(json, "replaces", json_text(is_waiting ? confirmed.address : NULL));
    json_put(json, "in_doubt", json_bool(confirmed.in_doubt));
    return json;
}

cJSON *view_message(const ChatMessage *message)
{
    cJSON *json = json_object();
    json_put(json, "seq", json_int(message->seq));
    json_put(json, "player", json_text(message->player));
    json_put(json, "name", json_text(message->name));
    json_put(json, "text", json_text(message->text));
    json_put(json, "at", json_time(message->at));
    return json;
}

cJSON *view_chat(Db *db, const ChatReader *reader, int after, int limit)
{
    cJSON *json = json_object(), *list = json_put(json, "messages", json_array());
    ChatMessage message;
    for (; (after = messages_next(db, reader, after)) && limit > 0; limit--)
        if (messages_find(db, reader->game, after, &message))
            json_push(list, view_message(&message));
    json_put(json, "more", json_bool(after));
    return json;
}
