#include "api/views.h"

#include "engine/record/values.h"

static const char *seat_status(const Game *game, Seat seat)
{
    const GameSeat *state = &game->seats[seat];
    if (state->status == SEAT_TAKEN)
        return game_seat_is_playing(game, seat) ? "playing" : "left";
    if (state->status == SEAT_OPEN)
        return "open";
    return state->player[0] ? "challenged" : "invite";
}

static cJSON *begin_seat(const Rules *rules, Seat seat)
{
    cJSON *json = json_object();
    json_put(json, "seat", json_int(seat));
    json_put(json, "label", json_word(rules->seat[seat].label));
    json_put(json, "colour", json_word(rules->seat[seat].colour));
    return json;
}

static cJSON *view_seat(const StoredGame *stored, Seat seat)
{
    const GameSeat *state = &stored->game.seats[seat];
    cJSON *json = begin_seat(&stored->game.contest.rules, seat);
    json_put(json, "status", json_word(seat_status(&stored->game, seat)));
    cJSON *player = json_put(json, "player", state->player[0] ? json_object() : json_null());
    if (state->player[0]) {
        json_put(player, "id", json_word(state->player));
        json_put(player, "name", json_text(stored->names[seat]));
    }
    bool has_bot = state->status == SEAT_TAKEN && state->bot != NONE;
    json_put(json, "bot", json_word(has_bot ? BOT_NAMES[state->bot] : NULL));
    return json;
}

static cJSON *view_turn(const Game *game)
{
    if (!game_awaits_seat(game))
        return json_null();
    const Contest *contest = &game->contest;
    cJSON *json = json_object();
    json_put(json, "number", json_int(contest->turn));
    json_put(json, "roller", json_int(contest->roller));
    json_put(json, "seat", json_int(contest->holder));
    json_put(json, "action", json_word(contest->dice.count ? "move" : "roll"));
    json_put(json, "dice", json_dice(&contest->dice));
    json_put(json, "deadline", json_time(game_deadline(game)));
    return json;
}

static cJSON *view_result(const Game *game)
{
    if (game->status != GAME_FINISHED)
        return json_null();
    cJSON *json = json_object();
    json_put(json, "reason", json_word(END_REASON_NAMES[game->result.reason]));
    json_put(json, "winner", json_int_or_null(game->result.winner));
    json_put(json, "ranking", json_seat_list(&game->result.ranking));
    return json;
}

cJSON *view_listed_game(const StoredGame *stored)
{
    const Game *game = &stored->game;
    const Terms *terms = &game->terms;
    Position position = game_position(game);
    cJSON *json = json_object();
    json_put(json, "id", json_word(stored->id));
    json_put(json, "ruleset", json_word(terms->variant.ruleset->id));
    json_put(json, "rules_version", json_int(RULES_VERSION));
    json_put(json, "options", json_options(&terms->variant));
    json_put(json, "status", json_word(GAME_STATUS_NAMES[game->status]));
    json_put(json, "version", json_int(game->version));
    json_put(json, "head", json_digest(&game->head));
    json_put(json, "creator", json_word(terms->creator));
    json_put(json, "visibility", json_word(stored->public ? "public" : "unlisted"));
    json_put(json, "imported", json_bool(stored->imported));
    json_put(json, "dice_source", json_word(DICE_SOURCE_NAMES[terms->dice_source]));
    json_put(json, "commitment", json_digest(&terms->commitment));
    json_put(json, "secret", json_digest(&game->secret));
    json_put(json, "autoplay", json_bool(terms->autoplay));
    json_put(json, "turn_seconds", json_int_or_null(terms->turn_seconds));
    json_put(json, "on_timeout", json_word(ON_TIMEOUT_NAMES[terms->on_timeout]));
    json_put(json, "created_at", json_time(game->created_at));
    json_put(json, "updated_at", json_time(game->updated_at));
    cJSON *seats = json_put(json, "seats", json_array());
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        json_push(seats, view_seat(stored, seat));
    json_put(json, "position", json_position(&position));
    json_put(json, "turn", view_turn(game));
    json_put(json, "result", view_result(game));
    return json;
}

cJSON *view_game(const StoredGame *stored)
{
    const Contest *contest = &stored->game.contest;
    MoveList legal = {0};
    if (game_awaits_seat(&stored->game))
        moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &legal);
    cJSON *json = view_listed_game(stored);
    json_put(json, "legal_moves", json_moves(legal.moves, legal.count));
    return json;
}

static cJSON *view_track(const Rules *rules, Seat seat)
{
    const uint8_t *track = rules->seat[seat].track, *end = track + rules->track_length;
    cJSON *json = begin_seat(rules, seat);
    json_put(json, "track", json_bytes(track, rules->track_length));
    json_put(json, "home", json_bytes(end - HOME_POINTS, rules->goal == GOAL_BEAR_OFF ? HOME_POINTS : 0));
    json_put(json, "exit", json_bytes(end, rules->goal == GOAL_REACH_END ? HOME_POINTS : 0));
    return json;
}

static cJSON *view_option(const Option *option)
{
    cJSON *json = json_object();
    json_put(json, "label", json_word(option->label));
    json_put(json, "description", json_word(option->description));
    cJSON *values = json_put(json, "values", json_array());
    for (int choice = 0; option->values[choice]; choice++)
        json_push(values, json_option_value(option, choice));
    json_put(json, "value_labels", json_words(option->value_labels));
    json_put(json, "default", json_option_value(option, 0));
    return json;
}

static void add_equipment(cJSON *json, const Ruleset *ruleset)
{
    static const char *const goals[] = {"reach_end", "bear_off", "pairs"};
    Rules rules = variant_rules(&(Variant){ruleset});
    cJSON *board = json_put(json, "board", json_object());
    json_put(board, "shape", json_word(ruleset->board == BOARD_ROUND ? "round" : "rectangular"));
    json_put(board, "points", json_int(POINTS));
    json_put(board, "direction", json_word(ruleset->clockwise ? "clockwise" : "anticlockwise"));
    json_put(json, "counters", json_int(rules.counters));
    cJSON *dice = json_put(json, "dice", json_object());
    json_put(dice, "count", json_int(rules.dice));
    json_put(dice, "faces", json_int(rules.faces));
    json_put(json, "goal", json_word(goals[rules.goal]));
    cJSON *seats = json_put(json, "seats", json_array());
    cJSON *starts = json_put(json, "start_positions", json_array());
    for (Seat seat = 0; seat < rules.seats; seat++) {
        Position start = position_at_start(&rules, seat);
        json_push(seats, view_track(&rules, seat));
        json_push(starts, json_position(&start));
    }
}

cJSON *view_ruleset(const Ruleset *ruleset)
{
    cJSON *json = json_object();
    json_put(json, "id", json_word(ruleset->id));
    json_put(json, "name", json_word(ruleset->name));
    json_put(json, "other_names", json_words(ruleset->other_names));
    json_put(json, "summary", json_word(ruleset->summary));
    json_put(json, "rules_version", json_int(RULES_VERSION));
    add_equipment(json, ruleset);
    cJSON *options = json_put(json, "options", json_object());
    for (const Option *const *option = ruleset->options; *option; option++)
        json_put(options, (*option)->name, view_option(*option));
    json_put(json, "rules", json_words(ruleset->in_words));
    cJSON *sources = json_put(json, "sources", json_array());
    for (const Source *const *source = ruleset->sources; *source; source++) {
        cJSON *entry = json_push(sources, json_object());
        json_put(entry, "title", json_word((*source)->title));
        json_put(entry, "url", json_word((*source)->url));
    }
    return json;
}
