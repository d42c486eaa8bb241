/* Only the log knows how play stood before. A worker replays it, so that the writer has at most a few events
 * to catch up on, those that came in between. Every refusal is left to the writer, which knows a retry. */
#include "api/steps/game_access.h"
#include "db/games/log.h"

typedef struct {
    Game game;
    Trail trail;
} Replay;

static void release_replay(void *replay)
{
    trail_free(&((Replay *)replay)->trail);
}

static bool is_worth_replaying(const StoredGame *stored, const char *player)
{
    const Game *game = &stored->game;
    return game->status == GAME_ACTIVE && game_is_recorded_by_one(game) && game_seated_since(game, player) &&
           game->undos < MOST_UNDOS && !stored->set_aside;
}

/* What is caught up on here may yet be rolled back, so the worker's replay is left as it is. */
static bool write_undo(Db *db, Change *change, Fault *fault)
{
    const Replay *prepared = change->extra;
    StoredGame *stored = &change->stored;
    Command command = change->command;
    Replay later = {0};
    bool sound = true;
    if (prepared->game.version != stored->game.version && is_worth_replaying(stored, command.player)) {
        later = (Replay){prepared->game, trail_copy(&prepared->trail)};
        sound = log_replay_on(db, stored->number, INT_MAX, &later.game, &later.trail, fault);
        prepared = &later;
    }
    command.last_step = trail_last(&prepared->trail);
    bool done = sound && commands_apply(db, stored, &command, &change->events, fault);
    release_replay(&later);
    return done;
}

static bool replay_ahead(Request *request)
{
    Change *change = request->state;
    Replay *replay = change->extra;
    Db *db = request_db(request);
    if (!games_load_by_id(db, request->parameters[0], &change->stored, &request->fault))
        return false;
    return (!is_worth_replaying(&change->stored, request->player) ||
            log_replay_on(db, change->stored.number, INT_MAX, &replay->game, &replay->trail,
                          &request->fault)) &&
           change_submit(request);
}

static bool take_back(Request *request)
{
    Change *change = change_begin(request, COMMAND_UNDO);
    change->write = write_undo;
    change_keep(change, sizeof(Replay), release_replay);
    const Field fields[] = {expected_version_field(&change->command.expected_version), {0}};
    return request_read_body(request, fields) && request_on_worker(request, LANE_REPLAYS, replay_ahead);
}

static const Limit UNDOS = {"undos", 120, 1200};

const Route UNDO_ROUTES[] = {
    {"POST", "/v1/games/{id}/undo", take_back, CHANGES_GAME, .limit = &UNDOS},
    {0},
};
