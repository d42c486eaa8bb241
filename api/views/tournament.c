#include "api/views/tournament.h"

#include "engine/formats/record/values.h"
#include "engine/tournament/scoring.h"

const char *const TOURNAMENT_FORMAT_NAMES[] = {"round_robin", "swiss", "free", NULL};
const char *const VENUE_NAMES[] = {"table", "online", NULL};

static cJSON *json_unless_zero(int number)
{
    return json_int_or_null(number ? number : NONE);
}

static cJSON *json_by_seat(const BySeat *numbers)
{
    cJSON *json = numbers->count ? json_array() : json_null();
    for (Seat seat = 0; seat < numbers->count; seat++)
        json_push(json, json_int(numbers->of[seat]));
    return json;
}

cJSON *view_tournament_summary(const StoredTournament *stored)
{
    static const char *const statuses[] = {"waiting", "active", "finished", "cancelled"};
    cJSON *json = json_object();
    json_put(json, "id", json_text(stored->id));
    json_put(json, "version", json_int(stored->version));
    json_put(json, "status", json_word(statuses[stored->status]));
    json_put(json, "title", json_text(stored->title));
    json_put(json, "place", json_text(stored->place));
    json_put(json, "date", json_text(stored->date));
    json_put(json, "ruleset", json_word(stored->variant.ruleset->id));
    json_put(json, "options", json_options(&stored->variant));
    json_put(json, "format", json_word(TOURNAMENT_FORMAT_NAMES[stored->state.format]));
    json_put(json, "venue", json_word(VENUE_NAMES[stored->online]));
    json_put(json, "rounds", json_unless_zero(stored->state.rounds));
    json_put(json, "round", json_int(stored->state.round));
    json_put(json, "turn_seconds", json_int_or_null(stored->turn_seconds));
    json_put(json, "on_timeout", json_word(ON_TIMEOUT_NAMES[stored->on_timeout]));
    json_put(json, "visibility", json_word(stored->public ? "public" : "unlisted"));
    json_put(json, "created_at", json_time(stored->created_at));
    cJSON *organisers = json_put(json, "organisers", json_array());
    for (int i = 0; i < stored->organiser_count; i++) {
        cJSON *organiser = json_push(organisers, json_object());
        json_put(organiser, "id", json_text(stored->organisers[i].id));
        json_put(organiser, "name", json_text(stored->organisers[i].name));
    }
    return json;
}

cJSON *view_tournament_codes(const StoredTournament *stored)
{
    cJSON *json = json_object();
    json_put(json, "entrant", json_text(stored->entrant_code));
    json_put(json, "organiser", json_text(stored->organiser_code));
    return json;
}

cJSON *view_tournament_standings(const Tournament *tournament)
{
    Score scores[MAX_ENTRANTS];
    scores_rank(tournament, scores);
    cJSON *list = json_array();
    for (const Score *score = scores; score < scores + tournament->entrants->len; score++) {
        cJSON *json = json_push(list, json_object());
        json_put(json, "entrant", json_int(score->entrant));
        json_put(json, "name", json_text(tournament_entrant(tournament, score->entrant)->name));
        json_put(json, "rank", json_int(score->rank));
        json_put(json, "points", json_real(score_points(score)));
        json_put(json, "games", json_int(score->games));
        json_put(json, "wins", json_int(score->wins));
        json_put(json, "mean_place", score->games ? json_real(score_mean_place(score)) : json_null());
        json_put(json, "opposition", json_real(score_opposition(score)));
    }
    return list;
}

cJSON *view_tournament(const StoredTournament *stored)
{
    const Tournament *state = &stored->state;
    cJSON *whole = view_tournament_summary(stored), *list = json_put(whole, "entrants", json_array());
    for (guint i = 0; i < state->entrants->len; i++) {
        const Entrant *entrant = entrant_at(state, i);
        cJSON *json = json_push(list, json_object());
        json_put(json, "id", json_int(entrant->id));
        json_put(json, "name", json_text(entrant->name));
        json_put(json, "player", json_text(entrant->player));
        json_put(json, "withdrawn", json_bool(entrant->withdrawn));
    }
    list = json_put(whole, "tables", json_array());
    for (guint i = 0; i < state->tables->len; i++) {
        const Table *table = table_at(state, i);
        cJSON *json = json_push(list, json_object());
        json_put(json, "id", json_int(table->id));
        json_put(json, "round", json_unless_zero(table->round));
        json_put(json, "seats", json_by_seat(&table->seats));
        json_put(json, "game", json_text(table->game));
        json_put(json, "places", json_by_seat(&table->places));
    }
    list = json_put(whole, "byes", json_array());
    for (guint i = 0; i < state->byes->len; i++) {
        cJSON *json = json_push(list, json_object());
        json_put(json, "round", json_int(bye_at(state, i)->round));
        json_put(json, "entrant", json_int(bye_at(state, i)->entrant));
    }
    json_put(whole, "standings", view_tournament_standings(state));
    return whole;
}

cJSON *view_tournament_act(const TournamentAct *act)
{
    cJSON *json = json_object();
    json_put(json, "seq", json_int(act->seq));
    json_put(json, "at", json_time(act->at));
    json_put(json, "by", json_text(act->by));
    json_put(json, "act", json_text(act->act));
    json_put(json, "round", json_unless_zero(act->round));
    json_put(json, "entrant", json_unless_zero(act->entrant));
    json_put(json, "table", json_unless_zero(act->table));
    json_put(json, "player", json_text(act->player));
    json_put(json, "places", json_by_seat(&act->places));
    return json;
}
