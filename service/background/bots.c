#include "service/background/batch.h"
#include "service/background/chores.h"

#include <sodium.h>

static void choose_step(const Game *game, Command *command, void *random)
{
    const Contest *contest = &game->contest;
    int level = game->seats[contest->holder].bot;
    bool moves = game_awaits_seat(game) && contest->dice.count && level != NONE;
    *command = command_new(moves ? COMMAND_MOVE : COMMAND_ROLL, "");
    if (!moves)
        return;
    Play play;
    bot_choose((BotLevel)level, contest, random, &play);
    command->moves = asked_moves_of(&play);
}

/* One small batch at a time is with the writer, so people's requests never queue behind many. */
static Millis play_due_games(const Round *round)
{
    uint64_t *random = round->state;
    if (!*random)
        randombytes_buf(random, sizeof *random);
    ListPlace due[BATCH_GAMES];
    db_begin_reading(round->db);
    int count = lists_bots_due(round->db, due, BATCH_GAMES);
    return batch_run(round, due, count, choose_step) ? 0 : SECOND;
}

static bool has_bots_due(const Changes *changes)
{
    return changes->bots_due;
}

const Chore BOTS_CHORE = {"bots", play_due_games, has_bots_due, .state_size = sizeof(uint64_t),
                          .gives_way = true};
