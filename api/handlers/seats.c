#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "engine/formats/record/values.h"

static Field seat_field(Command *command)
{
    return (Field){"seat", read_int, &command->seat, .max = MAX_SEATS - 1};
}

static bool take_seat(Request *request)
{
    Change *change = change_begin(request, COMMAND_TAKE_SEAT);
    Command *command = &change->command;
    const Field fields[] = {
        seat_field(command),
        {"invite", read_string, &change->invite},
        {"entropy", read_entropy, command->entropy},
        {"bot", read_word, &command->bot, .words = BOT_NAMES},
        {0},
    };
    if (!request_read_body(request, fields))
        return false;
    if (command->bot != NONE && command->entropy[0])
        return fail_field(&request->fault, "entropy",
                          "must be left out when seating a bot, which gives none.");
    return change_submit(request);
}

static bool free_seat(Request *request)
{
    Field seat = seat_field(&change_begin(request, COMMAND_FREE_SEAT)->command);
    if (!read_decimal(&seat, &(cJSON){.valuestring = request->parameters[1]}, &request->fault))
        return fail_within(&request->fault, "seat");
    return change_submit(request);
}

static bool resign_seat(Request *request)
{
    Command *command = &change_begin(request, COMMAND_RESIGN)->command;
    const Field fields[] = {seat_field(command), expected_version_field(&command->expected_version), {0}};
    return request_read_body(request, fields) && change_submit(request);
}

static bool get_invite(Request *request)
{
    StoredGame stored;
    if (!load_game(request, request_db(request), &stored) ||
        !require_creator(&stored.game, stored.imported ? "" : request->player, "see its invite code",
                         &request->fault))
        return false;
    cJSON *json = json_object();
    json_put(json, "invite", json_word(stored.invite));
    return answer_json(request, 200, json);
}

static const Limit JOINS = {"attempts to take a seat", 300, 600};

const Route SEATS_ROUTES[] = {
    {"POST", "/v1/games/{id}/resign", resign_seat, CHANGES_GAME},
    {"POST", "/v1/games/{id}/seats", take_seat, CHANGES_GAME, .limit = &JOINS},
    {"DELETE", "/v1/games/{id}/seats/{seat}", free_seat, NEEDS_TOKEN},
    {"GET", "/v1/games/{id}/invite", get_invite, NEEDS_TOKEN},
    {0},
};
