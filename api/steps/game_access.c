#include "api/steps/game_access.h"

#include "api/request/preconditions.h"
#include "api/views/game.h"
#include "base/memory.h"
#include "db/games/log.h"
#include "engine/formats/record/event_json.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

static bool meets_preconditions(Request *request, Db *db, StoredGame *stored)
{
    Buffer text = {0};
    games_load_names(db, stored);
    json_write_line(view_game(stored, store_settings(request->services->store)), &text);
    Tag tag = tag_of(&text);
    buffer_free(&text);
    return preconditions_require(request, &tag);
}

bool load_game(Request *request, Db *db, StoredGame *out)
{
    if (!games_load_by_id(db, request->parameters[0], out, &request->fault))
        return false;
    text_copy(request->game, ID_SIZE, out->id);
    request->fault.version = out->game.version;
    return !preconditions_given(request) || request_only_reads(request) ||
           meets_preconditions(request, db, out);
}

bool load_game_at(Request *request, StoredGame *out, Game *now)
{
    int seq = 0;
    const Field query[] = {{"at", read_decimal, &seq, .min = 1, .max = INT_MAX}, {0}};
    if (!request_read_query(request, query) || !load_game(request, request_db(request), out))
        return false;
    if (now)
        *now = out->game;
    if (seq > out->game.version)
        return fail_field(&request->fault, "at", "must be from 1 to %d, the game's version.",
                          out->game.version);
    return !seq || games_rewind(request_db(request), out, seq, &request->fault);
}

Field expected_version_field(int *target)
{
    return (Field){"expected_version", read_int, target, .max = INT_MAX};
}

static void release_change(void *state)
{
    Change *change = state;
    event_list_free(&change->events);
    if (change->release_extra)
        change->release_extra(change->extra);
    free(change->extra);
}

void *change_keep(Change *change, size_t size, void (*release)(void *extra))
{
    change->release_extra = release;
    return change->extra = allocate_zeroed(size);
}

Change *change_begin(Request *request, CommandKind kind)
{
    Change *change = request_keep(request, sizeof *change, release_change);
    change->request = request;
    change->command = command_new(kind, request->player);
    return change;
}

static bool check_invite(Change *change, Fault *fault)
{
    if (!change->invite)
        return true;
    size_t length = strlen(change->stored.invite);
    change->command.invited =
        strlen(change->invite) == length && sodium_memcmp(change->invite, change->stored.invite, length) == 0;
    return change->command.invited ||
           fail(fault, FAULT_FORBIDDEN, "This is not the game's invite code. Ask its creator for it again.");
}

static bool carry_out(Db *db, Request *request, Change *change)
{
    StoredGame *stored = &change->stored;
    Fault *fault = &request->fault;
    change->created = change->command.kind == COMMAND_CREATE;
    if (change->created)
        return commands_create(db, &change->command, !change->unlisted, stored, &change->events, fault);
    if (!load_game(request, db, stored) || !check_invite(change, fault))
        return false;
    return change->write ? change->write(db, change, fault)
                         : commands_apply(db, stored, &change->command, &change->events, fault);
}

static bool write_change(Db *db, Request *request)
{
    Change *change = request->state;
    StoredGame *stored = &change->stored;
    change->events.count = 0;
    if (!carry_out(db, request, change))
        return false;
    games_load_names(db, stored);
    int version = stored->game.version;
    request->receipt =
        (Receipt){change->created ? 201 : 200, stored->number, version - change->events.count, version};
    return true;
}

bool answer_game(Request *request, int status, const StoredGame *stored, const EventList *events)
{
    text_copy(request->game, ID_SIZE, stored->id);
    if (status == 201)
        answer_header(request, "Location", "/v1/games/%s", stored->id);
    cJSON *json = view_game(stored, store_settings(request->services->store));
    json_put(json, "events", events ? events_to_json(events) : json_array());
    return answer_json(request, status, json);
}

static bool answer_change(Request *request)
{
    const Change *change = request->state;
    return answer_game(request, request->receipt.outcome, &change->stored, &change->events);
}

static bool answer_as_before(Request *request)
{
    Change *change = request->state;
    const Receipt *receipt = &request->receipt;
    Db *db = request_db(request);
    Fault *fault = &request->fault;
    if (!games_load(db, receipt->game, &change->stored, fault) ||
        !games_rewind(db, &change->stored, receipt->last_seq, fault) ||
        !log_read(db, receipt->game, receipt->after_seq, receipt->last_seq - receipt->after_seq,
                  &change->events, fault))
        return false;
    games_load_names(db, &change->stored);
    return answer_change(request);
}

static bool after_write(Request *request)
{
    return request->repeated ? request_on_worker(request, LANE_QUICK, answer_as_before)
                             : answer_change(request);
}

bool change_submit(Request *request)
{
    return request_write(request, write_change, after_write);
}
