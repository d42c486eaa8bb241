#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "api/views/cache.h"
#include "api/views/game.h"
#include "engine/record/values.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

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
    return (!challenges_anyone(&setup->offers, request->player) || limits_admit(request, &CHALLENGES)) &&
           change_submit(request);
}

static bool show_earlier_game(Request *request)
{
    StoredGame stored;
    if (!load_game_at(request, &stored, NULL))
        return false;
    games_load_names(request_db(request), &stored);
    json_write_line(view_game(&stored), &request->answer.body);
    return answer_tagged(request, "application/json");
}

/* An earlier moment has to be replayed. */
static bool get_game(Request *request)
{
    if (request->query)
        return request_on_worker(request, LANE_REPLAYS, show_earlier_game);
    const char *id = request->parameters[0];
    const Buffer *text =
        view_cache_get(request->services->views, request_idle_db(request), id, &request->fault);
    if (!text)
        return false;
    text_copy(request->game, ID_SIZE, id);
    buffer_add(&request->answer.body, text->bytes, text->size);
    return answer_tagged(request, "application/json");
}

static bool cancel_game(Request *request)
{
    change_begin(request, COMMAND_CANCEL);
    return request_read_body(request, &(Field){0}) && change_submit(request);
}

static const Limit NEW_GAMES = {"new games", 300, 600};

const Route GAMES_ROUTES[] = {
    {"POST", "/v1/games", create_game, CHANGES_GAME, .limit = &NEW_GAMES},
    {"GET", "/v1/games/{id}", get_game, READS_QUERY},
    {"POST", "/v1/games/{id}/cancel", cancel_game, CHANGES_GAME},
    {0},
};
