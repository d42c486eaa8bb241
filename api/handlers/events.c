#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "db/games/log.h"
#include "engine/record/event_json.h"

enum {
    LARGEST_HISTORY_PAGE = 1000,
    EVENTS_AT_ONCE = 64, /* as many as the HTTP thread reads in one go */
};

typedef struct {
    int after, limit, wait;
    StoredGame stored;
} History;

static bool load_history(Request *request, History *history)
{
    *history = (History){.limit = LARGEST_HISTORY_PAGE};
    const Field query[] = {
        {"after", read_decimal, &history->after, .max = INT_MAX},
        {"limit", read_decimal, &history->limit, .min = 1, .max = LARGEST_HISTORY_PAGE},
        {"wait", read_decimal, &history->wait, .max = LONGEST_WAIT},
        {0},
    };
    return request_read_query(request, query) && load_game(request, request_db(request), &history->stored);
}

static bool answer_history(Request *request, const History *history)
{
    int version = history->stored.game.version;
    EventList events = {0};
    bool sound = log_read(request_db(request), history->stored.number, history->after, history->limit,
                          &events, &request->fault);
    if (sound) {
        cJSON *json = json_object();
        json_put(json, "events", events_to_json(&events));
        json_put(json, "version", json_int(version));
        json_put(json, "more", json_bool(version - history->after > history->limit));
        answer_json(request, 200, json);
    }
    event_list_free(&events);
    return sound;
}

static bool answer_long_history(Request *request)
{
    History history;
    return load_history(request, &history) && answer_history(request, &history);
}

static bool list_events(Request *request)
{
    History history;
    if (!load_history(request, &history))
        return false;
    const Game *game = &history.stored.game;
    int unseen = game->version - history.after;
    if (unseen <= 0 && game->status != GAME_FINISHED && request_may_wait(request, history.wait))
        return request_wait(request, history.stored.number, history.wait);
    return unseen > EVENTS_AT_ONCE ? request_on_worker(request, LANE_QUICK, answer_long_history)
                                   : answer_history(request, &history);
}

typedef struct {
    GameNumber game;
    int sent;
} Stream;

static bool send_new_events(Request *request)
{
    Stream *stream = request->state;
    Buffer *body = &request->answer.body;
    EventList events = {0};
    bool sound =
        log_read(request_db(request), stream->game, stream->sent, EVENTS_AT_ONCE, &events, &request->fault);
    for (int i = 0; i < events.count; i++) {
        const Event *event = &events.items[i];
        buffer_printf(body, "id: %d\ndata: ", event->seq);
        json_write(event_to_json(event, FORM_PUBLIC), body);
        buffer_add_text(body, "\n\n");
        stream->sent = event->seq;
        request->answer.streams = event->type != EVENT_GAME_FINISHED;
    }
    if (events.count == EVENTS_AT_ONCE)
        request_stream_again(request);
    event_list_free(&events);
    return sound;
}

static bool stream_events(Request *request)
{
    Stream *stream = request_keep(request, sizeof *stream, NULL);
    const Field query[] = {{"after", read_decimal, &stream->sent, .max = INT_MAX}, {0}};
    if (!request_read_query(request, query))
        return false;
    /* A browser reconnects to the same URL, so the header is the later word. */
    const char *last_seen = request->headers.last_event_id;
    const char *source = last_seen && *last_seen ? "Last-Event-ID" : "after";
    if (last_seen && *last_seen &&
        !read_decimal(query, &(cJSON){.valuestring = (char *)last_seen}, &request->fault))
        return fail_within(&request->fault, source);
    StoredGame stored;
    if (!load_game(request, request_db(request), &stored))
        return false;
    if (stored.game.status == GAME_FINISHED && stream->sent >= stored.game.version)
        return answer_empty(request, 204);
    if (stream->sent > stored.game.version)
        return fail_field(&request->fault, source, "must be from 0 to %d, the game's version.",
                          stored.game.version);
    stream->game = stored.number;
    return request_stream(request, stored.number, send_new_events);
}

const Route EVENTS_ROUTES[] = {
    {"GET", "/v1/games/{id}/events", list_events, READS_QUERY},
    {"GET", "/v1/games/{id}/stream", stream_events, READS_QUERY | REFUSES_HEAD},
    {0},
};
