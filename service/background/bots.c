#include "service/background/batch.h"
#include "service/background/chores.h"

#include <sodium.h>

typedef struct {
    uint64_t random;
    int64_t served; /* the last payer */
} Bots;

static void choose_step(const Game *game, Command *command, void *bots)
{
    const Contest *contest = &game->contest;
    int level = game->seats[contest->holder].bot;
    bool moves = game_awaits_seat(game) && contest->dice.count && level != NONE;
    *command = command_new(moves ? COMMAND_MOVE : COMMAND_ROLL, "");
    if (!moves)
        return;
    Play play;
    bot_choose((BotLevel)level, contest, &((Bots *)bots)->random, &play);
    command->moves = asked_moves_of(&play);
}

/* One small batch at a time is with the writer, so people's requests never queue behind many. */
static Millis play_due_games(const Round *round, bool slow)
{
    Bots *bots = round->state;
    if (!bots->random)
        randombytes_buf(&bots->random, sizeof bots->random);
    ListPlace due[BATCH_GAMES];
    db_begin_reading(round->db);
    /* Slow moves go one by one, so that each is made as soon as it is chosen, and another payer comes next.
     */
    int count = lists_bots_due(round->db, slow, &bots->served, due, slow ? 1 : BATCH_GAMES);
    return batch_run(round, due, count, choose_step) ? 0 : SECOND;
}

static Millis play_quick_steps(const Round *round)
{
    return play_due_games(round, false);
}

static Millis play_slow_moves(const Round *round)
{
    return play_due_games(round, true);
}

static bool has_bots_due(const Changes *changes)
{
    return changes->bots_due;
}

const Chore BOTS_CHORE = {"bots", play_quick_steps, has_bots_due, .state_size = sizeof(Bots),
                          .gives_way = true};
const Chore SLOW_BOTS_CHORE = {"slow bots", play_slow_moves, has_bots_due, .state_size = sizeof(Bots),
                               .gives_way = true};
