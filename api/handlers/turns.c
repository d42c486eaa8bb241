#include "api/handlers/handlers.h"

#include "api/handlers/game_access.h"
#include "engine/base/memory.h"
#include "engine/record/values.h"

#include <math.h>

enum { MOST_MOVES_ASKED = 100, MOST_HINTS = 10 };

/* `to` and `captured` are allowed, so that an entry of `legal_moves` can be sent back as it is. */
static bool read_move(void *target, int index, const cJSON *item, Fault *fault)
{
    AskedMoves *asked = target;
    Move move = {0};
    const Field fields[] = {
        {"from", read_byte, &move.from, true, HAND, MAX_OFF},
        {"die", read_byte, &move.die, true, 1, MAX_FACES},
        {"to", read_byte, &move.to, false, 1, MAX_OFF},
        {"captured", read_captured, &move.captured},
        {0},
    };
    if (!fields_read(item, fields, fault))
        return false;
    if (index < COUNT_OF(asked->moves))
        asked->moves[asked->count++] = (Move){move.from, move.die, move.to};
    return true;
}

static bool read_moves(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(field, value, read_move, fault);
}

bool roll_dice(Request *request)
{
    Command *command = &change_begin(request, COMMAND_ROLL)->command;
    const Field fields[] = {
        {"dice", read_dice, &command->dice},
        expected_version_field(&command->expected_version),
        {0},
    };
    return request_read_body(request, fields) && change_submit(request);
}

bool make_moves(Request *request)
{
    Command *command = &change_begin(request, COMMAND_MOVE)->command;
    const Field fields[] = {
        {"moves", read_moves, &command->moves, true, 1, MOST_MOVES_ASKED},
        expected_version_field(&command->expected_version),
        {0},
    };
    return request_read_body(request, fields) && change_submit(request);
}

bool preview_moves(Request *request)
{
    AskedMoves asked = {0};
    int expected_version = NONE;
    const Field fields[] = {
        {"moves", read_moves, &asked, .max = MOST_MOVES_ASKED},
        expected_version_field(&expected_version),
        {0},
    };
    StoredGame stored;
    Play play;
    Fault *fault = &request->fault;
    if (!request_read_body(request, fields) || !load_game(request, request_db(request), &stored) ||
        !require_points_exist(&stored.game, &asked, fault) ||
        !require_version(&stored.game, expected_version, fault) ||
        !require_step(&stored.game, NEXT_MOVE, fault) ||
        !require_legal_moves(&stored.game, &asked, &play, fault))
        return false;
    MoveList legal;
    play_continuations(&stored.game.contest, &play, &legal);
    cJSON *json = json_object();
    json_put(json, "position", json_position(&play.position));
    json_put(json, "dice", json_dice(&play.dice));
    json_put(json, "legal_moves", json_moves(legal.moves, legal.count));
    json_put(json, "complete", json_bool(!legal.count));
    return answer_json(request, 200, json);
}

bool get_hint(Request *request)
{
    StoredGame stored;
    Game now;
    Fault *fault = &request->fault;
    if (!load_game_at(request, &stored, &now))
        return false;
    if (now.status == GAME_ACTIVE && game_people_playing(&now) > 1)
        return fail(fault, FAULT_FORBIDDEN,
                    "There are no hints while people play each other. Ask after the game.");
    if (!require_step(&stored.game, NEXT_MOVE, fault))
        return false;
    if (!game_awaits_seat(&stored.game))
        return fail(fault, FAULT_GAME_NOT_ACTIVE, "Nobody has a move then: the next event follows by rule.");
    RankedPlay ranked[MOST_HINTS];
    int count = bot_rank(&stored.game.contest, ranked, MOST_HINTS);
    cJSON *json = json_object(), *plays = json_put(json, "plays", json_array());
    for (int i = 0; i < count; i++) {
        cJSON *play = json_push(plays, json_object());
        json_put(play, "moves", json_moves(ranked[i].play.moves, ranked[i].play.count));
        json_put(play, "win_chance", json_real(round(ranked[i].win_chance * 1e4) / 1e4));
    }
    return answer_json(request, 200, json);
}
