/* Ways out of a game that has stalled: calling it off by consent, and putting out a player who has gone. */
#include "api/steps/game_access.h"

static bool write_offer(Db *db, Change *change, Fault *fault)
{
    return commands_offer_abandon(db, &change->stored, &change->command, true, &change->events, fault);
}

static bool write_withdrawal(Db *db, Change *change, Fault *fault)
{
    return commands_offer_abandon(db, &change->stored, &change->command, false, &change->events, fault);
}

static bool submit_at_version(Request *request, Change *change)
{
    const Field fields[] = {expected_version_field(&change->command.expected_version), {0}};
    return request_read_body(request, fields) && change_submit(request);
}

static bool offer_to_abandon(Request *request)
{
    Change *change = change_begin(request, COMMAND_CALL_OFF);
    change->write = write_offer;
    return submit_at_version(request, change);
}

static bool withdraw_offer(Request *request)
{
    change_begin(request, COMMAND_CALL_OFF)->write = write_withdrawal;
    return change_submit(request);
}

static bool claim_seat(Request *request)
{
    return submit_at_version(request, change_begin(request, COMMAND_CLAIM));
}

const Route STALLS_ROUTES[] = {
    {"POST", "/v1/games/{id}/abandon", offer_to_abandon, CHANGES_GAME, .limit = &SMALL_CHANGES},
    {"DELETE", "/v1/games/{id}/abandon", withdraw_offer, NEEDS_TOKEN},
    {"POST", "/v1/games/{id}/claim", claim_seat, CHANGES_GAME},
    {0},
};
