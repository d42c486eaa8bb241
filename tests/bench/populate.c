/* Fills a database through the server's own write path, far faster than HTTP could.
 *
 * Usage: populate FILE GAMES. Of every ten games one is waiting, one is a four-seasons in play, one a
 * finished four-seasons and seven are finished doze-canes. Each has two of a hundred players, and the
 * first one's token is printed. */
#include "db/actions/commands.h"
#include "db/people/players.h"
#include "db/store/store.h"
#include "engine/rulesets/catalogue.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 100, GAMES_A_COMMIT = 100 };

typedef struct {
    Player players[PLAYERS];
    long made, wanted;
    uint64_t random;
} Population;

static bool add_players(Db *db, void *context, Fault *fault)
{
    Population *population = context;
    for (int i = 0; i < PLAYERS; i++) {
        Token token;
        snprintf(population->players[i].name, NAME_SIZE, "Player %d", i);
        if (!players_create(db, &population->players[i], &token, fault))
            return false;
        if (i == 0)
            puts(token.text);
    }
    return true;
}

static Command random_step(Population *population, const Game *game)
{
    Command command =
        command_new(game->contest.dice.count ? COMMAND_MOVE : COMMAND_ROLL, game_awaited_player(game));
    if (command.kind == COMMAND_MOVE) {
        Play play;
        bot_choose(BOT_RANDOM, &game->contest, &population->random, &play);
        command.moves = asked_moves_of(&play);
    }
    return command;
}

static bool add_game(Db *db, Population *population, GArray *events, Fault *fault)
{
    long kind = population->made % 10, table = population->made / 10 + kind;
    const char *host = population->players[table % PLAYERS].id,
               *guest = population->players[(table + 1) % PLAYERS].id;
    const Ruleset *ruleset = ruleset_find(kind < 3 ? "four-seasons" : "doze-canes");
    Command command = command_new(COMMAND_CREATE, host);
    command.setup.terms = (Terms){.variant = {ruleset}, .first_seat = NONE, .turn_seconds = MAX_TURN_SECONDS};
    command.setup.offers =
        (SeatOffers){ruleset->rules.seats, {{OFFER_ME}, {OFFER_OPEN}, {OFFER_ME}, {OFFER_ME}}};
    StoredGame stored;
    bool well = commands_create(db, &command, true, &stored, events, fault);
    command = command_new(COMMAND_TAKE_SEAT, guest);
    while (well && kind > 0 && stored.game.status != GAME_FINISHED &&
           (kind > 1 || stored.game.version < 20)) {
        g_array_set_size(events, 0);
        well = commands_apply(db, &stored, &command, events, fault);
        if (stored.game.status == GAME_ACTIVE)
            command = random_step(population, &stored.game);
    }
    return well;
}

static bool add_games(Db *db, void *context, Fault *fault)
{
    Population *population = context;
    bool well = true;
    for (int i = 0; well && i < GAMES_A_COMMIT && population->made < population->wanted;
         i++, population->made++) {
        g_autoptr(GArray) events = events_new();
        well = add_game(db, population, events, fault);
    }
    return well;
}

int main(int argc, char **argv)
{
    static Population population;
    Fault fault = {0};
    fail(&fault, FAULT_UNAVAILABLE, MESSAGE("usage: populate FILE GAMES"));
    Store *store = argc == 3 && sodium_init() >= 0 ? store_open(argv[1], 0, &fault) : NULL;
    bool well = store && store_write(store, add_players, &population, &fault);
    population.wanted = well ? strtol(argv[2], NULL, 10) : 0;
    while (well && population.made < population.wanted)
        well = store_write(store, add_games, &population, &fault);
    if (store)
        store_close(store);
    if (!well)
        fprintf(stderr, "populate: %s\n", fault_text(&fault).text);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
