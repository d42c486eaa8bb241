#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "api/views/cache.h"
#include "api/views/game.h"
#include "db/actions/edits.h"
#include "db/actions/rematch.h"
#include "engine/formats/record/values.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

static const Limit NEW_GAMES = {"new games", 300, 600};
static const Limit CHALLENGES = {"challenges", 100, 120};

static void offer_default_seats(Setup *setup)
{
    setup->offers.count = setup->terms.variant.ruleset->rules.seats;
    for (Seat seat = 0; seat < setup->offers.count; seat++)
        setup->offers.seats[seat].kind = seat ? OFFER_INVITE : OFFER_ME;
}

static bool challenges_anyone(const SeatOffers *offers, const char *creator)
{
    for (Seat seat = 0; seat < offers->count; seat++)
        if (offers->seats[seat].kind == OFFER_PLAYER && strcmp(offers->seats[seat].player, creator) != 0)
            return true;
    return false;
}

static bool create_game(Request *request)
{
    static const char *const visibilities[] = {"public", "unlisted", NULL};
    Change *change = change_begin(request, COMMAND_CREATE);
    Setup *setup = &change->command.setup;
    Terms *terms = &setup->terms;
    *terms = (Terms){.variant = {RULESETS[0]}, .first_seat = NONE, .turn_seconds = NONE};
    const cJSON *options = NULL, *position = NULL;
    int visibility = 0;
    Details *details = change_keep(change, sizeof *details, NULL);
    const Field fields[] = {
        {"ruleset", read_ruleset, &terms->variant.ruleset},
        {"options", read_json, &options},
        {"seats", read_offers, &setup->offers},
        {"entropy", read_entropy, change->command.entropy},
        {"visibility", read_word, &visibility, .words = visibilities},
        {"dice_source", read_word, &terms->dice_source, .words = DICE_SOURCE_NAMES},
        {"first_seat", read_int, &terms->first_seat, .max = MAX_SEATS - 1},
        {"position", read_json, &position},
        {"autoplay", read_bool, &terms->autoplay},
        {"turn_seconds", read_int, &terms->turn_seconds, .min = 1, .max = MAX_TURN_SECONDS},
        {"on_timeout", read_word, &terms->on_timeout, .words = ON_TIMEOUT_NAMES},
        {"details", read_details, details},
        {0},
    };
    if (!request_read_body(request, fields))
        return false;
    if (options && !read_options(&(Field){.target = &terms->variant}, options, &request->fault))
        return fail_within(&request->fault, "options");
    if (position && !read_start_position(&(Field){.target = setup}, position, &request->fault))
        return fail_within(&request->fault, "position");
    if (!setup->offers.count)
        offer_default_seats(setup);
    terms->first_seat = setup_first_seat(setup);
    change->unlisted = visibility;
    change->command.details = details;
    return (!challenges_anyone(&setup->offers, request->player) || limits_admit(request, &CHALLENGES)) &&
           change_submit(request);
}

static bool show_earlier_game(Request *request)
{
    StoredGame stored;
    if (!load_game_at(request, &stored, NULL))
        return false;
    games_load_names(request_db(request), &stored);
    json_write_line(view_game(&stored, store_settings(request->services->store)), &request->answer.body);
    return answer_tagged(request, "application/json");
}

/* An earlier moment has to be replayed. */
static bool get_game(Request *request)
{
    if (request->query)
        return request_on_worker(request, LANE_REPLAYS, show_earlier_game);
    const char *id = request->parameters[0];
    const GameText *view = view_cache_get(request->services->views, request_idle_db(request),
                                          store_settings(request->services->store), id, &request->fault);
    if (!view)
        return false;
    text_copy(request->game, ID_SIZE, id);
    buffer_add(&request->answer.body, view->text.bytes, view->text.size);
    return answer_with_tag(request, "application/json", &view->tag);
}

static bool cancel_game(Request *request)
{
    change_begin(request, COMMAND_CANCEL);
    return request_read_body(request, &(Field){0}) && change_submit(request);
}

static bool write_details(Db *db, Change *change, Fault *fault)
{
    return games_describe(db, &change->stored, change->command.player, change->extra, fault);
}

static bool describe_game(Request *request)
{
    Change *change = change_begin(request, COMMAND_NONE);
    change->write = write_details;
    const Field fields[] = {{"details", read_details, change_keep(change, sizeof(Details), NULL), true}, {0}};
    return request_read_body(request, fields) && change_submit(request);
}

/* Only the call that makes the game counts against the limits, and only the writer knows which that is. */
static bool write_rematch(Db *db, Change *change, Fault *fault)
{
    Request *request = change->request;
    const StoredGame *played = &change->stored;
    StoredGame rematch;
    bool found = false;
    if (!rematch_require_allowed(played, request->player, fault) ||
        !rematch_find(db, played, &rematch, &found, fault))
        return false;
    bool challenges = game_has_another_person(&played->game, request->player);
    if (!found &&
        !(limits_admit(request, &NEW_GAMES) && limits_admit(request, challenges ? &CHALLENGES : NULL)))
        return false;
    return rematch_join(db, &change->stored, &change->command, &change->created, &change->events, fault);
}

static bool ask_for_rematch(Request *request)
{
    Change *change = change_begin(request, COMMAND_ACCEPT);
    change->write = write_rematch;
    const Field fields[] = {{"entropy", read_entropy, change->command.entropy}, {0}};
    return request_read_body(request, fields) && change_submit(request);
}

const Route GAMES_ROUTES[] = {
    {"POST", "/v1/games", create_game, CHANGES_GAME, .limit = &NEW_GAMES},
    {"GET", "/v1/games/{id}", get_game, READS_QUERY},
    {"PATCH", "/v1/games/{id}", describe_game, NEEDS_TOKEN | READS_BODY, .limit = &SMALL_CHANGES},
    {"POST", "/v1/games/{id}/rematch", ask_for_rematch, CHANGES_GAME, .limit = &SMALL_CHANGES},
    {"POST", "/v1/games/{id}/cancel", cancel_game, CHANGES_GAME},
    {0},
};
