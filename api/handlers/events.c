#include "api/request/route.h"
#include "api/views/feeds.h"
#include "db/games/games.h"
#include "db/games/log.h"
#include "engine/formats/record/event_json.h"

#include <limits.h>

enum {
    LARGEST_HISTORY_PAGE = 1000,
    CATCHING_UP_AT_ONCE = 16, /* as many as the HTTP thread reads for one stream in one go */
};

static const Feed *feed_of(Request *request, int after)
{
    const Feed *feed = feeds_get(request->services->feeds, request_idle_db(request), request->parameters[0],
                                 after, &request->fault);
    if (feed)
        text_copy(request->game, ID_SIZE, feed->id);
    return feed;
}

typedef struct {
    int after, limit, wait;
} History;

static bool read_history(Request *request, History *history)
{
    *history = (History){.limit = LARGEST_HISTORY_PAGE};
    const Field query[] = {
        {"after", read_decimal, &history->after, .max = INT_MAX},
        {"limit", read_decimal, &history->limit, .min = 1, .max = LARGEST_HISTORY_PAGE},
        {"wait", read_decimal, &history->wait, .max = LONGEST_WAIT},
        {0},
    };
    return request_read_query(request, query);
}

/* `answer.body` has the events so far, with commas between. */
static void begin_item(Buffer *body)
{
    buffer_add_text(body, body->size ? "," : "{\"events\":[");
}

static bool answer_history(Request *request, const History *history, int version)
{
    Buffer *body = &request->answer.body;
    if (!body->size)
        begin_item(body);
    buffer_printf(body, "],\"version\":%d,\"more\":%s}\n", version,
                  version - history->after > history->limit ? "true" : "false");
    return answer_as(request, "application/json");
}

static bool answer_long_history(Request *request)
{
    History history;
    StoredGame stored;
    Db *db = request_db(request);
    EventList events = {0};
    bool sound = read_history(request, &history) &&
                 games_load_by_id(db, request->parameters[0], &stored, &request->fault) &&
                 log_read(db, stored.number, history.after, history.limit, &events, &request->fault);
    for (int i = 0; sound && i < events.count; i++) {
        begin_item(&request->answer.body);
        json_write(event_to_json(&events.items[i], FORM_PUBLIC), &request->answer.body);
    }
    event_list_free(&events);
    return sound && answer_history(request, &history, stored.game.version);
}

static bool list_events(Request *request)
{
    History history;
    const Feed *feed = read_history(request, &history) ? feed_of(request, history.after) : NULL;
    if (!feed)
        return false;
    int unseen = feed->version - history.after;
    if (unseen <= 0 && !feed->finished && request_may_wait(request, history.wait))
        return request_wait(request, feed->number, history.wait);
    if (!feed_reaches_back_to(feed, history.after))
        return request_on_worker(request, LANE_QUICK, answer_long_history);
    for (int i = 1; i <= unseen && i <= history.limit; i++) {
        const Buffer *event = feed_event(feed, history.after + i);
        begin_item(&request->answer.body);
        buffer_add(&request->answer.body, event->bytes, event->size);
    }
    return answer_history(request, &history, feed->version);
}

typedef struct {
    int sent;
} Stream;

static void send_event(Request *request, int seq, const Buffer *json)
{
    Buffer *body = &request->answer.body;
    buffer_printf(body, "id: %d\ndata: ", seq);
    buffer_add(body, json->bytes, json->size);
    buffer_add_text(body, "\n\n");
    ((Stream *)request->state)->sent = seq;
}

static bool send_old_events(Request *request, GameNumber game)
{
    const Stream *stream = request->state;
    EventList events = {0};
    Buffer json = {0};
    bool sound =
        log_read(request_db(request), game, stream->sent, CATCHING_UP_AT_ONCE, &events, &request->fault) &&
        (events.count || fail(&request->fault, FAULT_DAMAGED, "The stored log of this game is cut short."));
    for (int i = 0; i < events.count; i++) {
        json.size = 0;
        json_write(event_to_json(&events.items[i], FORM_PUBLIC), &json);
        send_event(request, events.items[i].seq, &json);
    }
    request_stream_again(request);
    buffer_free(&json);
    event_list_free(&events);
    return sound;
}

static bool send_new_events(Request *request)
{
    const Stream *stream = request->state;
    const Feed *feed = feed_of(request, stream->sent);
    if (!feed)
        return false;
    if (!feed_reaches_back_to(feed, stream->sent))
        return send_old_events(request, feed->number);
    while (stream->sent < feed->version)
        send_event(request, stream->sent + 1, feed_event(feed, stream->sent + 1));
    request->answer.streams = !feed->finished;
    return true;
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
    const Feed *feed = feed_of(request, INT_MAX);
    if (!feed)
        return false;
    if (feed->finished && stream->sent >= feed->version)
        return answer_empty(request, 204);
    if (stream->sent > feed->version)
        return fail_field(&request->fault, source, "must be from 0 to %d, the game's version.",
                          feed->version);
    return request_stream(request, feed->number, send_new_events);
}

const Route EVENTS_ROUTES[] = {
    {"GET", "/v1/games/{id}/events", list_events, READS_QUERY},
    {"GET", "/v1/games/{id}/stream", stream_events, READS_QUERY | REFUSES_HEAD},
    {0},
};
